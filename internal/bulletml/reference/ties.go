package reference

type tie struct {
	file    string
	setting Setting
}

var ties = map[tie]string{}
