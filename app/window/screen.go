//go:build cgo && (window || darwin || windows)

package window

import (
	"image"
	"regexp"
	"unsafe"

	"github.com/faiface/glhf"
	"github.com/faiface/mainthread"
	"github.com/faiface/pixel"
	"github.com/faiface/pixel/pixelgl"
	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"stagerun/app/render"
)

var emulatedGL = regexp.MustCompile(`(?i)llvmpipe|softpipe|swiftshader|software|basic render`)

// screen draws lists on a canvas, top row first, and shows it.
// The canvas is its own, as that of a pixel window has too few pixels on a dense display.
type screen struct {
	native *glfw.Window
	canvas *pixelgl.Canvas
	quads  *quadDrawer
	// emulated is true if OpenGL runs on the CPU, where render's own rasterizer is several times faster.
	emulated bool
	picture  *image.RGBA
}

func newScreen(native *glfw.Window) (s *screen, err error) {
	s = &screen{native: native, canvas: pixelgl.NewCanvas(pixel.R(0, 0, 1, 1))}
	mainthread.Call(func() {
		if s.emulated = emulatedGL.MatchString(gl.GoStr(gl.GetString(gl.RENDERER))); !s.emulated {
			glfw.SwapInterval(1)
		}
		s.quads, err = newQuadDrawer()
	})
	return s, err
}

func (s *screen) show(list *render.List) {
	size := list.Size()
	s.canvas.SetBounds(pixel.R(0, 0, float64(size.X), float64(size.Y)))
	if s.emulated {
		if s.picture == nil || s.picture.Rect.Size() != size {
			mainthread.Call(s.matchWindow)
		}
		s.picture = list.Rasterize(s.picture)
		s.canvas.SetPixels(s.picture.Pix)
	}
	mainthread.Call(func() {
		frame := s.canvas.Frame()
		glhf.Bounds(0, 0, size.X, size.Y)
		if !s.emulated {
			frame.Begin()
			s.quads.draw(list)
			frame.End()
			glhf.Bounds(0, 0, size.X, size.Y)
		}
		frame.Blit(nil, 0, 0, size.X, size.Y, 0, size.Y, size.X, 0)
		s.native.SwapBuffers()
	})
}

// matchWindow stores the canvas blue first, as the window is. A software driver then copies it, and does not run a shader over it.
func (s *screen) matchWindow() {
	texture := s.canvas.Texture()
	texture.Begin()
	defer texture.End()
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, int32(texture.Width()), int32(texture.Height()), 0, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV, nil)
}

// quadDrawer gives a list's quads to the GPU as they lie in memory, each as an instance of four vertices.
// A pixel batch would need six vertices of nine floats for each, and cannot mix a texel's inks.
type quadDrawer struct {
	shader        *glhf.Shader
	array, buffer uint32
	texture       *glhf.Texture
	// list is the one whose atlas the texture holds. The menus and each studio have their own.
	list *render.List
}

// The canvas has its top row first, and is turned over as it is shown.
const shaderHeader = "#version 330 core\nconst float down = 1.0;\n"

func newQuadDrawer() (*quadDrawer, error) {
	shader, err := glhf.NewShader(nil, glhf.AttrFormat{{Name: "width", Type: glhf.Float}, {Name: "height", Type: glhf.Float}}, shaderHeader+vertexShader, shaderHeader+fragmentShader)
	if err != nil {
		return nil, err
	}
	d := &quadDrawer{shader: shader}
	gl.GenVertexArrays(1, &d.array)
	gl.GenBuffers(1, &d.buffer)
	gl.BindVertexArray(d.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, d.buffer)
	for i, field := range quadAttributes() {
		gl.EnableVertexAttribArray(uint32(i))
		gl.VertexAttribPointerWithOffset(uint32(i), field.count, uint32(field.kind), field.kind == byteType, int32(unsafe.Sizeof(render.Quad{})), field.offset)
		gl.VertexAttribDivisor(uint32(i), 1)
	}
	gl.BindVertexArray(0)
	return d, nil
}

func (d *quadDrawer) draw(list *render.List) {
	d.upload(list)
	glhf.Clear(float32(render.Night.R)/255, float32(render.Night.G)/255, float32(render.Night.B)/255, 1)
	glhf.BlendFunc(glhf.One, glhf.OneMinusSrcAlpha)
	d.shader.Begin()
	defer d.shader.End()
	d.texture.Begin()
	defer d.texture.End()
	d.shader.SetUniformAttr(0, float32(list.Size().X))
	d.shader.SetUniformAttr(1, float32(list.Size().Y))
	gl.BindVertexArray(d.array)
	defer gl.BindVertexArray(0)
	gl.BindBuffer(gl.ARRAY_BUFFER, d.buffer)
	for _, run := range list.Runs() {
		gl.Scissor(int32(run.Clip.Min.X), int32(run.Clip.Min.Y), int32(run.Clip.Dx()), int32(run.Clip.Dy()))
		gl.BufferData(gl.ARRAY_BUFFER, len(run.Quads)*int(unsafe.Sizeof(run.Quads[0])), unsafe.Pointer(&run.Quads[0]), gl.STREAM_DRAW)
		gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(len(run.Quads)))
	}
}

// upload keeps the texture equal to the atlas of the list that is shown.
func (d *quadDrawer) upload(list *render.List) {
	atlas, changed := list.Atlas()
	if size := atlas.Rect.Size(); list != d.list || d.texture.Height() != size.Y {
		d.list, d.texture = list, glhf.NewTexture(size.X, size.Y, true, atlas.Pix)
	} else if !changed.Empty() {
		d.texture.Begin()
		d.texture.SetPixels(0, changed.Min.Y, size.X, changed.Dy(), atlas.Pix[changed.Min.Y*atlas.Stride:changed.Max.Y*atlas.Stride])
		d.texture.End()
	}
}
