#include "go_asm.h"
#include "textflag.h"

// SPLAT fills a vector with a 32-bit constant.
#define SPLAT(value, half, whole) \
	MOVL         value, AX; \
	VMOVD        AX, half;  \
	VPBROADCASTD half, whole

// KEEP appends the positions of the lanes set in AX to the batch at R8, and
// moves on eight points. Y7 holds the position of lane 0, and Y6 eights.
#define KEEP \
	VPMOVZXBD (R9)(AX*8), Y0; \
	VPADDD    Y7, Y0, Y0;     \
	VMOVDQU   Y0, (R8)(R10*4); \
	POPCNTL   AX, AX;         \
	ADDQ      AX, R10;        \
	VPADDD    Y6, Y7, Y7;     \
	ADDQ      $32, SI;        \
	ADDQ      $32, DI

// SIFT runs a test over CX points at SI and DI, and counts matches in R10. The
// test takes x in Y0 and y in Y1, and sets a bit of AX for each match. The
// last few points are read under a mask, so nothing is read past the end.
#define SIFT(test) \
	LEAQ       ·setBits(SB), R9;    \
	SPLAT($8, X6, Y6);              \
	VPXOR      Y7, Y7, Y7;          \
	XORL       R10, R10;            \
	SUBQ       $8, CX;              \
	JLT        tail;                \
block:                              \
	VMOVUPS    (SI), Y0;            \
	VMOVUPS    (DI), Y1;            \
	test;                           \
	KEEP;                           \
	SUBQ       $8, CX;              \
	JGE        block;               \
tail:                               \
	NEGQ       CX;                  \
	LEAQ       ·tailMasks(SB), AX;  \
	VMOVUPS    (AX)(CX*4), Y5;      \
	VMASKMOVPS (SI), Y5, Y0;        \
	VMASKMOVPS (DI), Y5, Y1;        \
	test;                           \
	VMOVMSKPS  Y5, DX;              \
	ANDL       DX, AX;              \
	KEEP;                           \
	VZEROUPPER

#define AT_MOST $0x12
#define AT_LEAST $0x1d

#define IN_BOX \
	VCMPPS    AT_LEAST, Y8, Y0, Y2; \
	VCMPPS    AT_LEAST, Y9, Y1, Y3; \
	VCMPPS    AT_MOST, Y10, Y0, Y0; \
	VCMPPS    AT_MOST, Y11, Y1, Y1; \
	VANDPS    Y2, Y0, Y0;           \
	VANDPS    Y3, Y1, Y1;           \
	VANDPS    Y1, Y0, Y0;           \
	VMOVMSKPS Y0, AX

// func siftBoxAVX2(x, y []float32, a *area, into *batch) int
TEXT ·siftBoxAVX2(SB), NOSPLIT, $0-72
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	MOVQ         y_base+24(FP), DI
	MOVQ         a+48(FP), BX
	MOVQ         into+56(FP), R8
	VBROADCASTSS (area_box+Rect_Min+Vec_X)(BX), Y8
	VBROADCASTSS (area_box+Rect_Min+Vec_Y)(BX), Y9
	VBROADCASTSS (area_box+Rect_Max+Vec_X)(BX), Y10
	VBROADCASTSS (area_box+Rect_Max+Vec_Y)(BX), Y11
	SIFT(IN_BOX)
	MOVQ         R10, ret+64(FP)
	RET

// HALF_IN_CIRCLE tests four points in float64.
#define HALF_IN_CIRCLE(x, y, mask) \
	VCVTPS2PD x, Y2;                \
	VCVTPS2PD y, Y3;                \
	VSUBPD    Y8, Y2, Y2;           \
	VSUBPD    Y9, Y3, Y3;           \
	VMULPD    Y2, Y2, Y2;           \
	VMULPD    Y3, Y3, Y3;           \
	VADDPD    Y3, Y2, Y2;           \
	VCMPPD    AT_MOST, Y10, Y2, Y2; \
	VMOVMSKPD Y2, mask

#define IN_CIRCLE \
	HALF_IN_CIRCLE(X0, X1, AX); \
	VEXTRACTF128 $1, Y0, X0;    \
	VEXTRACTF128 $1, Y1, X1;    \
	HALF_IN_CIRCLE(X0, X1, DX); \
	SHLL         $4, DX;        \
	ORL          DX, AX

// func siftCircleAVX2(x, y []float32, a *area, into *batch) int
TEXT ·siftCircleAVX2(SB), NOSPLIT, $0-72
	MOVQ         x_base+0(FP), SI
	MOVQ         x_len+8(FP), CX
	MOVQ         y_base+24(FP), DI
	MOVQ         a+48(FP), BX
	MOVQ         into+56(FP), R8
	VBROADCASTSD (area_center+vec64_x)(BX), Y8
	VBROADCASTSD (area_center+vec64_y)(BX), Y9
	VBROADCASTSD area_reach(BX), Y10
	SIFT(IN_CIRCLE)
	MOVQ         R10, ret+64(FP)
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
