package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"stagerun/internal/diag"
)

const longestChunkName = 40

func (t *Thread) loadstring(env *Env) int { return t.loadSource(env, t.text(1)) }

// load takes a function that gives the source in pieces, or as in Lua 5.2 the source itself.
func (t *Thread) load(env *Env) int {
	if t.arg(4) != lua.LNil {
		t.badArgument(4, "loaded code cannot have globals of its own")
	}
	if t.arg(1).Type() != lua.LTFunction {
		return t.loadstring(env)
	}
	var source []byte
	for piece := t.call(t.arg(1)); piece != lua.LNil && piece != lua.LString(""); piece = t.call(t.arg(1)) {
		if !isText(piece) {
			return t.result(lua.LNil, lua.LString("reader function must return a string"))
		}
		text := t.textOf(piece)
		// The reader may itself load, so the pieces are billed as they come.
		t.charge(len(text) * loadByteCost)
		source = t.add(source, text)
	}
	return t.loadSource(env, string(source))
}

func (t *Thread) loadSource(env *Env, source string) int {
	name := source
	if t.arg(2) != lua.LNil {
		name = strings.TrimLeft(t.text(2), "=@")
	}
	name = chunkName(name)
	bytes := chunkBytes + len(source)*codeBytes
	t.charge(loadCost + len(source)*loadByteCost)
	t.hold(bytes)
	// The stage's files were read before this code existed, so it names none.
	host := library.host
	host.Require = nil
	chunk, err := compileFor(host, name, []byte(source))
	if err != nil {
		// Scripts see this text, so it leaves out the compiler's wording, which is free to improve.
		return t.result(lua.LNil, t.newString(diag.Place(name, diag.All(err)[0].Line)+": syntax error"))
	}
	chunk.loadedAt, chunk.bytes = t.callerInFile(), bytes
	return t.result(&lua.LFunction{Env: env.globals.Lua(), Proto: chunk.main})
}

// chunkName cannot be taken for the path of a file.
func chunkName(text string) string {
	start := text[:min(len(text), longestChunkName)]
	if end := strings.IndexAny(start, "\r\n"); end >= 0 {
		start = start[:end]
	}
	if len(start) < len(text) {
		start += "..."
	}
	return `[string "` + strings.ToValidUTF8(start, "") + `"]`
}
