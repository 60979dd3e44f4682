package layout

import (
	"bytes"
	"os"
	"reflect"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// mismatch names the first place where a mirror is not laid out as its original.
func mismatch(mirror, original reflect.Type, seen map[reflect.Type]bool) string {
	switch {
	case mirror == original, mirror.Kind() == reflect.UnsafePointer && original.Kind() == reflect.Pointer:
		return ""
	case mirror == reflect.TypeFor[boxed]() && original.Kind() == reflect.Interface:
		return ""
	case mirror.Kind() != original.Kind() || mirror.Size() != original.Size():
		return original.String()
	case mirror.Kind() == reflect.Pointer, mirror.Kind() == reflect.Slice:
		return mismatch(mirror.Elem(), original.Elem(), seen)
	case mirror.Kind() != reflect.Struct || seen[mirror]:
		return ""
	case mirror.NumField() != original.NumField():
		return original.String()
	}
	seen[mirror] = true
	for i := range mirror.NumField() {
		if where := mismatch(mirror.Field(i).Type, original.Field(i).Type, seen); where != "" {
			return original.Field(i).Name + ": " + where
		}
	}
	return ""
}

func TestMirrorsMatchGopherLua(t *testing.T) {
	root := reflect.ValueOf(NewRoot().Lua()).Elem()
	for mirror, original := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[State]():  root.Type(),
		reflect.TypeFor[frames](): root.FieldByName("stack").Elem().Elem().Type(),
		reflect.TypeFor[Table]():  reflect.TypeFor[lua.LTable](),
	} {
		if where := mismatch(mirror, original, map[reflect.Type]bool{}); where != "" {
			t.Errorf("%v differs at %s", mirror, where)
		}
	}
	if mismatch(reflect.TypeFor[Table](), reflect.TypeFor[lua.LFunction](), map[reflect.Type]bool{}) == "" {
		t.Error("a wrong mirror passed")
	}
}

// Types cannot tell neighbors of one type apart, so the version is held too.
func TestVersionIsTheOneMirrored(t *testing.T) {
	module, err := os.ReadFile("../../../go.mod")
	if err != nil || !bytes.Contains(module, []byte("github.com/yuin/gopher-lua v1.1.2")) {
		t.Errorf("check each mirror against the new gopher-lua, then update this test (%v)", err)
	}
}
