package main

import "stagerun/internal/window"

func watch(string, int) error { return window.ErrNotBuilt }
