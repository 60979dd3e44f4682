#!/bin/sh
# Makes patterns/showcase.inputs and the pictures in this folder anew. It needs ImageMagick.
# Usage: docs/images/regenerate.sh STAGERUN
# The patterns are embedded, so build the binary before this, and again after it for the new inputs.
set -eu

stagerun=${1:?usage: $0 STAGERUN}
images=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

way=$scratch/showcase.replay
"$stagerun" analyze stagerun/showcase --require-clear --record "$way"
"$stagerun" info "$way" --force --inputs "$images/../../patterns/showcase.inputs" >/dev/null

start=$("$stagerun" info "$way" | awk '/phase "The Last Rose" starts/ { print $1 }')
"$stagerun" render "$way" --tick $((start + 535)) --scale 1.5 -o "$images/showcase.png"

while read -r name tick; do
	"$stagerun" render "stagerun/$name" --tick "$tick" --no-panel -o "$scratch/$name.png"
	convert "$scratch/$name.png" -strip +dither -colors 255 "PNG8:$images/$name.png"
done <<END
breakers 315
butterflies 335
downpour 405
familiars 195
fireworks 310
foxfire 760
frost 95
galleon 600
lanes 130
lanterns 275
lighthouse 720
loom 880
mirror 465
orrery 610
pentagram 755
pincer 755
ricochet 750
rose 535
scouts 235
serpents 700
snowflake 685
spiral 315
END
