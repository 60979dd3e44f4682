//go:build !js && (!cgo || !(window || darwin || windows))

package window

import (
	"errors"
	"image"
	"strings"
	"testing"
)

func TestTheStubSaysHowToGetTheWindow(t *testing.T) {
	if err := Run("", image.Pt(640, 480), nil); !errors.Is(err, ErrNotBuilt) || !strings.Contains(err.Error(), "go install") {
		t.Errorf("got %v", err)
	}
}
