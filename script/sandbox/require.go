package sandbox

import (
	"path"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// ModuleFile gives the relative path that a name given to require stands for.
func ModuleFile(name string) string {
	name = strings.TrimSuffix(strings.ReplaceAll(name, `\`, "/"), ".lua")
	if !strings.Contains(name, "/") {
		name = strings.ReplaceAll(name, ".", "/")
	}
	return name + ".lua"
}

// require serves a direct call with a literal, to which the compiler adds the calling file.
func (t *Thread) require() int {
	env, name := envOf(t.state.Frame.Parent.Fn), t.text(1)
	t.charge(5*callCost + len(name))
	file := env.resolve(t.arg(2).(*lua.LUserData).Value.(*Chunk), name)
	if file == nil {
		t.raise("module " + quote(name) + " not found")
	}
	return t.result(t.module(env, file, name))
}

// requireComputed serves every other call. It finds only a file that the pattern names with a literal, itself or through
// its modules, so what a stage holds is known before it runs.
func (t *Thread) requireComputed(env *Env) int {
	name := t.text(1)
	t.charge(errorCost + len(name))
	named, file := t.namedFiles(env), ModuleFile(name)
	for _, folder := range []string{path.Dir(t.callerInFile().path), path.Dir(env.files[0].Path), "."} {
		if chunk := named[path.Join(folder, file)]; chunk != nil {
			return t.result(t.module(env, chunk, name))
		}
	}
	f := t.failureAt(t.state.Frame.Parent, "module "+quote(name)+" not found")
	f.detail = func() string {
		return f.message + ": a computed name finds only a file that the pattern also names in full, as in require " + quote(name)
	}
	t.throw(f)
	return 0
}

// namedFiles gives, by path, all that the pattern requires and that those require.
func (t *Thread) namedFiles(env *Env) map[string]*Chunk {
	named := map[string]*Chunk{}
	for queue := []*Chunk{env.files[0]}; len(queue) > 0; queue = queue[1:] {
		for _, reference := range queue[0].Requires {
			t.charge(2*keyCost + len(reference.Name)/scannedPerUnit)
			if chunk := env.resolve(queue[0], reference.Name); chunk != nil && named[chunk.Path] == nil {
				named[chunk.Path], queue = chunk, append(queue, chunk)
			}
		}
	}
	return named
}

// module runs a file if the Env has not, and gives its result.
func (t *Thread) module(env *Env, file *Chunk, name string) lua.LValue {
	module, begun := env.modules[file]
	if begun && module == nil {
		t.raise("loop or previous error loading module " + quote(name))
	}
	if !begun {
		t.hold(keyBytes)
		if env.modules == nil {
			env.modules = map[*Chunk]lua.LValue{}
		}
		env.modules[file] = nil
		if module = t.call(env.Function(file), lua.LString(name)); module == lua.LNil {
			module = lua.LTrue
		}
		env.modules[file] = module
	}
	return module
}
