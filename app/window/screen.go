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

const vertexShader = `#version 330 core
layout(location = 0) in vec2 a;
layout(location = 1) in vec2 b;
layout(location = 2) in vec2 c;
layout(location = 3) in vec4 texels;
// The quad's last twelve bytes, in aligned fours: three inks, the opacity, Half and padding.
layout(location = 4) in vec4 p;
layout(location = 5) in vec4 q;
layout(location = 6) in vec4 r;
uniform float width, height;
uniform sampler2D atlas;
out vec2 place;
flat out mat4 paint;

void main() {
	int corner = r.z > 0.0 ? min(gl_VertexID, 2) : gl_VertexID;
	vec2 at = corner == 0 ? a : corner == 1 ? b : corner == 2 ? c : b + c - a;
	gl_Position = vec4(2.0 * at / vec2(width, height) - 1.0, 0.0, 1.0);
	place = (mix(texels.xy, texels.zw, vec2(corner & 1, corner >> 1)) + 0.5) / vec2(textureSize(atlas, 0));
	paint = mat4(vec4(p.xyz, 0.0), vec4(p.w, q.xy, 0.0), vec4(q.zw, r.x, 0.0), vec4(0.0, 0.0, 0.0, r.y));
}
`

const fragmentShader = `#version 330 core
uniform sampler2D atlas;
in vec2 place;
flat in mat4 paint;
out vec4 color;

void main() { color = paint * texture(atlas, place); }
`

type attribute struct {
	offset uintptr
	count  int32
	kind   uint32
}

// quadAttributes is the vertex shader's inputs. Each starts at a multiple of four bytes, as some drivers are slow otherwise.
func quadAttributes() []attribute {
	var q render.Quad
	paint := unsafe.Offsetof(q.Paint)
	return []attribute{
		{unsafe.Offsetof(q.A), 2, gl.FLOAT}, {unsafe.Offsetof(q.B), 2, gl.FLOAT}, {unsafe.Offsetof(q.C), 2, gl.FLOAT},
		{unsafe.Offsetof(q.Texels), 4, gl.UNSIGNED_SHORT},
		{paint, 4, gl.UNSIGNED_BYTE}, {paint + 4, 4, gl.UNSIGNED_BYTE}, {paint + 8, 4, gl.UNSIGNED_BYTE},
	}
}

func newQuadDrawer() (*quadDrawer, error) {
	shader, err := glhf.NewShader(nil, glhf.AttrFormat{{Name: "width", Type: glhf.Float}, {Name: "height", Type: glhf.Float}}, vertexShader, fragmentShader)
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
		gl.VertexAttribPointerWithOffset(uint32(i), field.count, field.kind, field.kind == gl.UNSIGNED_BYTE, int32(unsafe.Sizeof(render.Quad{})), field.offset)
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
