module stagerun/bench

go 1.26.0

require (
	github.com/paulmach/orb v0.14.0
	stagerun v0.0.0
)

require github.com/aymanbagabas/go-udiff v0.4.2 // indirect

require (
	github.com/BurntSushi/toml v1.6.0 // indirect
	github.com/agnivade/levenshtein v1.2.2 // indirect
	github.com/yuin/gopher-lua v1.1.2
	golang.org/x/net v0.64.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace stagerun => ../
