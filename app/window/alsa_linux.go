//go:build cgo && window

package window

/*
#cgo pkg-config: alsa
#include <alsa/asoundlib.h>

static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}
static void quietALSA(void) { snd_lib_error_set_handler(ignore); }
*/
import "C"

// quietDriver stops ALSA from printing a dozen lines for each device that it cannot open.
func quietDriver() { C.quietALSA() }
