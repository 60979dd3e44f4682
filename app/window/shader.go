//go:build js || (cgo && (window || darwin || windows))

package window

import (
	"unsafe"

	"stagerun/app/render"
)

// The numbers that OpenGL and WebGL both have for these types.
const byteType, shortType, floatType = 0x1401, 0x1403, 0x1406

// Each shell puts its own shaderHeader before these.
const vertexShader = `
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
	gl_Position = vec4((2.0 * at / vec2(width, height) - 1.0) * vec2(1.0, down), 0.0, 1.0);
	place = (mix(texels.xy, texels.zw, vec2(corner & 1, corner >> 1)) + 0.5) / vec2(textureSize(atlas, 0));
	paint = mat4(vec4(p.xyz, 0.0), vec4(p.w, q.xy, 0.0), vec4(q.zw, r.x, 0.0), vec4(0.0, 0.0, 0.0, r.y));
}
`

const fragmentShader = `
uniform sampler2D atlas;
in vec2 place;
flat in mat4 paint;
out vec4 color;

void main() { color = paint * texture(atlas, place); }
`

type attribute struct {
	offset uintptr
	count  int32
	kind   int
}

// quadAttributes is the vertex shader's inputs. Each starts at a multiple of four bytes, as some drivers are slow otherwise.
func quadAttributes() []attribute {
	var q render.Quad
	paint := unsafe.Offsetof(q.Paint)
	return []attribute{
		{unsafe.Offsetof(q.A), 2, floatType}, {unsafe.Offsetof(q.B), 2, floatType}, {unsafe.Offsetof(q.C), 2, floatType},
		{unsafe.Offsetof(q.Texels), 4, shortType},
		{paint, 4, byteType}, {paint + 4, 4, byteType}, {paint + 8, 4, byteType},
	}
}
