<bulletml>
  <action label="top">
    <repeat><times>40 + 20 * $rank</times><action>
      <fire><direction type="sequence">23 + 9 * $rand</direction><bulletRef label="seed"><param>1 + $rand</param></bulletRef></fire>
      <wait>6</wait>
    </action></repeat>
  </action>
  <bullet label="seed">
    <speed>$1</speed>
    <action>
      <wait>20</wait>
      <changeDirection><direction type="aim">0</direction><term>30</term></changeDirection>
      <accel><vertical>$1 / 2</vertical><term>40</term></accel>
      <wait>45</wait>
      <fire><direction type="relative">90</direction><bullet/></fire>
    </action>
  </bullet>
</bulletml>
