package script

import _ "embed" // for Annotations

// Annotations describes the whole API to the Lua language server.
//
//go:embed stagerun.d.lua
var Annotations []byte
