package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/script/sandbox/compile"
)

// Reference is the first use of a name in a file.
type Reference = compile.Reference

// Chunk is a compiled file.
type Chunk struct {
	Path string
	compile.Names
	// Misread is set if the file runs, but its encoding makes it mean something other than what its author sees.
	Misread error

	main *lua.FunctionProto
}

// Compile loads Lua source. An error is a *diag.Error. The path must not be empty.
func Compile(path string, source []byte) (*Chunk, error) {
	chunk, host := &Chunk{Path: path}, library.host
	host.File = &lua.LUserData{Value: chunk}
	output, err := compile.File(path, source, host)
	if err != nil {
		return nil, err
	}
	chunk.Names, chunk.Misread, chunk.main = output.Names, output.Misread, output.Main
	return chunk, nil
}

func (c *Chunk) assigns(name string) bool {
	_, found := slices.BinarySearch(c.Writes, name)
	return found
}
