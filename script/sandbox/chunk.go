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
	// loadedAt is the line of a file that gave the code to loadstring, and bytes is its size. A file has neither.
	loadedAt sourceLine
	bytes    int
}

// Compile loads Lua source. An error is a *diag.Error. The path must not be empty.
func Compile(path string, source []byte) (*Chunk, error) {
	return compileFor(library.host, path, source)
}

func compileFor(host compile.Host, path string, source []byte) (*Chunk, error) {
	chunk := &Chunk{Path: path}
	host.File = &lua.LUserData{Value: chunk}
	output, err := compile.File(path, source, host)
	if err != nil {
		return nil, err
	}
	chunk.Names, chunk.Misread, chunk.main = output.Names, output.Misread, output.Main
	return chunk, nil
}

// chunkOf takes a script's function.
func chunkOf(fn *lua.LFunction) *Chunk { return compile.NotesOf(fn.Proto).File.Value.(*Chunk) }

// Needs is false for a module that the file can do without, which may then be missing.
func (c *Chunk) Needs(module string) bool { return !inSorted(c.Optional, module) }

func (c *Chunk) isFile() bool { return c.bytes == 0 }

func (c *Chunk) assigns(name string) bool { return inSorted(c.Writes, name) }

func inSorted(names []string, name string) bool {
	_, found := slices.BinarySearch(names, name)
	return found
}
