module stagerun/bench

go 1.26.8

require (
	github.com/paulmach/orb v0.14.0
	stagerun v0.0.0
)

require golang.org/x/sys v0.50.0 // indirect

replace stagerun => ../
