#include "go_asm.h"
#include "textflag.h"

// SPLAT fills a vector with a 32-bit constant.
#define SPLAT(value, half, whole) \
	MOVL         value, AX; \
	VMOVD        AX, half;  \
	VPBROADCASTD half, whole

#define AT_MOST $0x12
#define AT_LEAST $0x1d

// DOT sets out = ax*bx + ay*by, and clobbers Y14.
#define DOT(ax, ay, bx, by, out) \
	VMULPD ay, by, Y14; \
	VMULPD ax, bx, out; \
	VADDPD Y14, out, out

// OFFSET sets out to a coordinate of the area minus four points' coordinates.
#define OFFSET(field, points, out) \
	VBROADCASTSD (field)(BX), out; \
	VSUBPD       points, out, out

// The two distances take four points in Y2 and Y3, and leave their squares in Y2.
#define TO_CENTER \
	OFFSET(area_a+vec64_x, Y2, Y4); \
	OFFSET(area_a+vec64_y, Y3, Y5); \
	DOT(Y4, Y5, Y4, Y5, Y2)

// TO_SEGMENT is originDistanceSquared, with a in Y4 and Y5, b in Y6 and Y7, and
// run in Y2 and Y3. It works out all three cases, and then chooses.
#define TO_SEGMENT \
	OFFSET(area_a+vec64_x, Y2, Y4);    \
	OFFSET(area_a+vec64_y, Y3, Y5);    \
	OFFSET(area_b+vec64_x, Y2, Y6);    \
	OFFSET(area_b+vec64_y, Y3, Y7);    \
	VSUBPD    Y4, Y6, Y2;              \
	VSUBPD    Y5, Y7, Y3;              \
	DOT(Y6, Y7, Y2, Y3, Y12);          \
	DOT(Y6, Y7, Y6, Y7, Y6);           \
	VMULPD    Y4, Y3, Y7;              \
	VMULPD    Y5, Y2, Y14;             \
	VSUBPD    Y14, Y7, Y7;             \
	VMULPD    Y7, Y7, Y7;              \
	DOT(Y2, Y3, Y2, Y3, Y13);          \
	VDIVPD    Y13, Y7, Y7;             \
	VXORPD    Y13, Y13, Y13;           \
	VCMPPD    AT_MOST, Y13, Y12, Y12;  \
	VBLENDVPD Y12, Y6, Y7, Y7;         \
	DOT(Y4, Y5, Y2, Y3, Y12);          \
	DOT(Y4, Y5, Y4, Y5, Y4);           \
	VCMPPD    AT_LEAST, Y13, Y12, Y12; \
	VBLENDVPD Y12, Y4, Y7, Y2

#define HALF_WITHIN(distance, mask) \
	VCVTPS2PD    X0, Y2;              \
	VCVTPS2PD    X1, Y3;              \
	distance;                         \
	VBROADCASTSD area_reach(BX), Y3;  \
	VCMPPD       AT_MOST, Y3, Y2, Y2; \
	VMOVMSKPD    Y2, mask

// WITHIN clears the bits of AX for the points that are out of reach.
#define WITHIN(distance) \
	HALF_WITHIN(distance, DX);  \
	VEXTRACTF128 $1, Y0, X0;    \
	VEXTRACTF128 $1, Y1, X1;    \
	HALF_WITHIN(distance, R13); \
	SHLL         $4, R13;       \
	ORL          R13, DX;       \
	ANDL         DX, AX

// IN_BOX sets a bit of AX for each point in Y0 and Y1 that is in the box.
#define IN_BOX \
	VCMPPS    AT_LEAST, Y8, Y0, Y2; \
	VCMPPS    AT_LEAST, Y9, Y1, Y3; \
	VCMPPS    AT_MOST, Y10, Y0, Y4; \
	VCMPPS    AT_MOST, Y11, Y1, Y5; \
	VANDPS    Y3, Y2, Y2;           \
	VANDPS    Y5, Y4, Y4;           \
	VANDPS    Y4, Y2, Y2;           \
	VMOVMSKPS Y2, AX

// func siftAVX2(a *area, x []float32, y *float32, items *int32, first int32, into *batch) int
//
// The columns are addressed from their ends, by R12 rising to zero. Most blocks
// of a scan have no point in the box, and cost nothing more.
TEXT ·siftAVX2(SB), NOSPLIT, $0-72
	MOVQ         a+0(FP), BX
	MOVQ         x_base+8(FP), SI
	MOVQ         x_len+16(FP), R12
	MOVQ         y+32(FP), DI
	MOVQ         items+40(FP), R11
	MOVQ         into+56(FP), R8
	LEAQ         (SI)(R12*4), SI
	LEAQ         (DI)(R12*4), DI
	LEAQ         (R11)(R12*4), R11
	NEGQ         R12
	LEAQ         ·setBits(SB), R9
	VBROADCASTSS (area_box+Rect_Min+Vec_X)(BX), Y8
	VBROADCASTSS (area_box+Rect_Min+Vec_Y)(BX), Y9
	VBROADCASTSS (area_box+Rect_Max+Vec_X)(BX), Y10
	VBROADCASTSS (area_box+Rect_Max+Vec_Y)(BX), Y11
	XORL         R10, R10
	SUBQ         $8, R12

next:
	ADDQ    $8, R12
	CMPQ    R12, $-8
	JGT     tail
	VMOVUPS (SI)(R12*4), Y0
	VMOVUPS (DI)(R12*4), Y1
	IN_BOX
	TESTL   AX, AX
	JZ      next
	VMOVDQU (R11)(R12*4), Y15

refine:
	CMPQ area_kind(BX), $const_circleArea
	JLT  keep
	JGT  capsule
	WITHIN(TO_CENTER)

keep:
	VPMOVZXBD    (R9)(AX*8), Y0
	VPERMD       Y15, Y0, Y0
	VBROADCASTSS first+48(FP), Y1
	VPADDD       Y1, Y0, Y0
	VMOVDQU      Y0, (R8)(R10*4)
	POPCNTL      AX, AX
	ADDQ         AX, R10
	JMP          next

capsule:
	WITHIN(TO_SEGMENT)
	JMP keep

	// The last few points are read under a mask, so nothing is read past the end.
tail:
	TESTQ      R12, R12
	JGE        done
	LEAQ       ·tailMasks(SB), AX
	VMOVUPS    32(AX)(R12*4), Y6
	VMASKMOVPS (SI)(R12*4), Y6, Y0
	VMASKMOVPS (DI)(R12*4), Y6, Y1
	VMASKMOVPS (R11)(R12*4), Y6, Y15
	IN_BOX
	VMOVMSKPS  Y6, DX
	ANDL       DX, AX
	JNZ        refine

done:
	VZEROUPPER
	MOVQ R10, ret+64(FP)
	RET

// STEP is grid.step. VMAXPS gives its second source, zero, for a NaN.
#define STEP(from, origin, scale, to) \
	VMOVUPS    from, to;       \
	VSUBPS     origin, to, to; \
	VMULPS     scale, to, to;  \
	VMAXPS     Y13, to, to;    \
	VMINPS     Y12, to, to;    \
	VCVTTPS2DQ to, to

#define SPREAD(shift, mask) \
	VPSLLD shift, Y0, Y1; \
	VPOR   Y1, Y0, Y0;    \
	VPAND  mask, Y0, Y0

// func fillKeysAVX2(x, y []float32, cells *grid, keys []uint16)
TEXT ·fillKeysAVX2(SB), NOSPLIT, $0-80
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	MOVQ         y_base+24(FP), DI
	MOVQ         cells+48(FP), BX
	MOVQ         keys_base+56(FP), R8
	VBROADCASTSS (grid_origin+Vec_X)(BX), Y8
	VBROADCASTSS (grid_origin+Vec_Y)(BX), Y9
	VBROADCASTSS (grid_scale+Vec_X)(BX), Y10
	VBROADCASTSS (grid_scale+Vec_Y)(BX), Y11
	VBROADCASTSS grid_last(BX), Y12
	VXORPS       Y13, Y13, Y13
	SPLAT($0x0f0f0f0f, X4, Y4)
	SPLAT($0x33333333, X5, Y5)
	SPLAT($0x55555555, X6, Y6)
	SPLAT($0x00020001, X7, Y7)
	XORL         AX, AX
	JMP          next

block:
	STEP((SI)(AX*4), Y8, Y10, Y0)
	STEP((DI)(AX*4), Y9, Y11, Y1)

	// The column and the row are spread together, in the halves of one lane.
	VPSLLD       $16, Y1, Y1
	VPOR         Y1, Y0, Y0
	SPREAD($4, Y4)
	SPREAD($2, Y5)
	SPREAD($1, Y6)
	VPMADDWD     Y7, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSDW    X1, X0, X0
	VMOVDQU      X0, (R8)(AX*2)
	ADDQ         $8, AX

next:
	CMPQ AX, CX
	JLT  block
	VZEROUPPER
	RET
