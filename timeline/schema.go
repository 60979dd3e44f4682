package timeline

import _ "embed"

// Schema is the JSON Schema (draft 4) of the stage file, with which editors complete and check it.
//
//go:embed stage.schema.json
var Schema []byte
