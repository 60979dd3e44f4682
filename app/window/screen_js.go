package window

import (
	"errors"
	"image"
	"syscall/js"
	"unsafe"

	"stagerun/app/render"
	"stagerun/internal/browser"
)

const shaderHeader = "#version 300 es\nprecision highp float;\nconst float down = -1.0;\n"

// The numbers of WebGL.
const (
	glArrayBuffer, glStreamDraw, glTriangleStrip   = 0x8892, 0x88e0, 5
	glVertexShader, glFragmentShader, glLinkStatus = 0x8b31, 0x8b30, 0x8b82
	glTexture2D, glRGBA, glMinFilter, glLinear     = 0x0de1, 0x1908, 0x2801, 0x2601
	glBlend, glScissorTest, glColorBuffer          = 0x0be2, 0x0c11, 0x4000
	glOne, glOneMinusSourceAlpha                   = 1, 0x0303
	glWrapS, glWrapT, glClampToEdge                = 0x2802, 0x2803, 0x812f
)

// webScreen gives a list's quads to WebGL as they lie in memory.
type webScreen struct {
	gl, width, height js.Value
	size, atlasSize   image.Point
	// list is the one whose atlas the texture holds. The menus and each studio have their own.
	list  *render.List
	bytes browser.Bytes
}

func newWebScreen(gl js.Value) (*webScreen, error) {
	program := gl.Call("createProgram")
	for kind, source := range map[int]string{glVertexShader: vertexShader, glFragmentShader: fragmentShader} {
		shader := gl.Call("createShader", kind)
		gl.Call("shaderSource", shader, shaderHeader+source)
		gl.Call("compileShader", shader)
		gl.Call("attachShader", program, shader)
	}
	if gl.Call("linkProgram", program); !gl.Call("getProgramParameter", program, glLinkStatus).Truthy() {
		return nil, errors.New("WebGL refuses the shaders: " + gl.Call("getProgramInfoLog", program).String())
	}
	gl.Call("useProgram", program)
	gl.Call("bindBuffer", glArrayBuffer, gl.Call("createBuffer"))
	for i, field := range quadAttributes() {
		gl.Call("enableVertexAttribArray", i)
		gl.Call("vertexAttribPointer", i, field.count, field.kind, field.kind == byteType, unsafe.Sizeof(render.Quad{}), field.offset)
		gl.Call("vertexAttribDivisor", i, 1)
	}
	gl.Call("bindTexture", glTexture2D, gl.Call("createTexture"))
	for parameter, value := range map[int]int{glMinFilter: glLinear, glWrapS: glClampToEdge, glWrapT: glClampToEdge} {
		gl.Call("texParameteri", glTexture2D, parameter, value)
	}
	gl.Call("enable", glBlend)
	gl.Call("enable", glScissorTest)
	gl.Call("blendFunc", glOne, glOneMinusSourceAlpha)
	gl.Call("clearColor", float32(render.Night.R)/255, float32(render.Night.G)/255, float32(render.Night.B)/255, 1)
	return &webScreen{gl: gl, width: gl.Call("getUniformLocation", program, "width"), height: gl.Call("getUniformLocation", program, "height")}, nil
}

func (s *webScreen) show(canvas js.Value, list *render.List) {
	gl, size := s.gl, list.Size()
	if size != s.size {
		s.size = size
		canvas.Set("width", size.X)
		canvas.Set("height", size.Y)
		gl.Call("viewport", 0, 0, size.X, size.Y)
		gl.Call("uniform1f", s.width, size.X)
		gl.Call("uniform1f", s.height, size.Y)
	} else if list == s.list && list.Repeats() {
		return
	}
	s.upload(list)
	gl.Call("scissor", 0, 0, size.X, size.Y)
	gl.Call("clear", glColorBuffer)
	for _, run := range list.Runs() {
		quads := unsafe.Slice((*byte)(unsafe.Pointer(&run.Quads[0])), len(run.Quads)*int(unsafe.Sizeof(run.Quads[0])))
		gl.Call("scissor", run.Clip.Min.X, size.Y-run.Clip.Max.Y, run.Clip.Dx(), run.Clip.Dy())
		gl.Call("bufferData", glArrayBuffer, s.bytes.Lend(quads), glStreamDraw)
		gl.Call("drawArraysInstanced", glTriangleStrip, 0, 4, len(run.Quads))
	}
}

// upload keeps the texture equal to the atlas of the list that is shown.
func (s *webScreen) upload(list *render.List) {
	atlas, changed := list.Atlas()
	if size := atlas.Rect.Size(); size != s.atlasSize || list != s.list {
		s.list, s.atlasSize = list, size
		s.gl.Call("texImage2D", glTexture2D, 0, glRGBA, size.X, size.Y, 0, glRGBA, byteType, s.bytes.Lend(atlas.Pix))
	} else if !changed.Empty() {
		rows := atlas.Pix[changed.Min.Y*atlas.Stride : changed.Max.Y*atlas.Stride]
		s.gl.Call("texSubImage2D", glTexture2D, 0, 0, changed.Min.Y, size.X, changed.Dy(), glRGBA, byteType, s.bytes.Lend(rows))
	}
}
