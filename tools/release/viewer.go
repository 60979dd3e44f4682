package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"

	"stagerun/app/web"
	"stagerun/stage"
)

const viewerPackage = "stagerun/app/web/viewer"

var forTheWeb = []string{"GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"}

func buildViewer(folder string) error {
	scratch, err := os.MkdirTemp("", "stagerun-viewer")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	wasm := filepath.Join(scratch, "viewer.wasm")
	if _, err := runGo(forTheWeb, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s", "-o", wasm, viewerPackage); err != nil {
		return err
	}
	root, err := runGo(nil, "env", "GOROOT")
	if err != nil {
		return err
	}
	program, programErr := os.ReadFile(wasm)
	// This must be the file of the Go that built the program.
	runtime, runtimeErr := os.ReadFile(filepath.Join(root, "lib", "wasm", web.RuntimeFile))
	licenses, licensesErr := notices(viewerPackage, "", forTheWeb...)
	if err := errors.Join(programErr, runtimeErr, licensesErr, os.MkdirAll(folder, 0o777)); err != nil {
		return err
	}
	return errors.Join(
		writePacked(filepath.Join(folder, web.WasmFile), program),
		os.WriteFile(filepath.Join(folder, web.RuntimeFile), runtime, 0o666),
		os.WriteFile(filepath.Join(folder, web.VersionFile), []byte(stage.Version), 0o666),
		os.WriteFile(filepath.Join(folder, web.NoticesFile), licenses, 0o666))
}

// writePacked leaves a file that already has the data, as packing takes longer than all the rest.
func writePacked(path string, data []byte) error {
	old, _ := os.ReadFile(path)
	if reader, err := gzip.NewReader(bytes.NewReader(old)); err == nil {
		if unpacked, err := io.ReadAll(reader); err == nil && bytes.Equal(unpacked, data) {
			return nil
		}
	}
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, err := writer.Write(data)
	if err := errors.Join(err, writer.Close()); err != nil {
		return err
	}
	return os.WriteFile(path, packed.Bytes(), 0o666)
}
