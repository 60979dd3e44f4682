#include "textflag.h"

// Positions in columnConstants, which BX points to.
#define SIGN 0(BX)
#define LIMIT 32(BX)
#define PER_QUARTER 64(BX)
#define ROUNDER 96(BX)
#define QUARTER 128(BX)
#define SIN(n) (160+32*n)(BX)
#define COS(n) (384+32*n)(BX)

// PAIR sets out = a + z*b, where Y2 is z.
#define PAIR(a, b, out) \
	VMULPD b, Y2, out; \
	VADDPD a, out, out

// NEST sets inner = a + z*b + w*inner, where Y3 is w.
#define NEST(a, b, inner) \
	PAIR(a, b, Y6);          \
	VMULPD Y3, inner, inner; \
	VADDPD Y6, inner, inner

// START expects the length in CX, and counts angles in AX.
#define START \
	LEAQ    ·columnConstants(SB), BX; \
	VMOVUPD SIGN, Y12;                \
	VMOVUPD ROUNDER, Y13;             \
	VXORPD  Y14, Y14, Y14;            \
	ANDQ    $-4, CX;                  \
	XORL    AX, AX

// LOAD reads the next block from SI into Y0, or leaves if it cannot be taken.
#define LOAD(leave) \
	CMPQ      AX, CX;               \
	JGE       leave;                \
	VMOVUPD   (SI)(AX*8), Y0;       \
	VANDNPD   Y0, Y12, Y1;          \
	VCMPPD    $5, LIMIT, Y1, Y1;    \
	VMOVMSKPD Y1, DX;               \
	TESTL     DX, DX;               \
	JNZ       leave

// SINCOS follows SinCosDeg operation by operation, from angles in Y0 to sines in
// Y0 and cosines in Y1. Y7 holds the quadrants.
#define SINCOS \
	VMULPD    PER_QUARTER, Y0, Y7; \
	VADDPD    Y13, Y7, Y7;         \
	VSUBPD    Y13, Y7, Y1;         \
	VMULPD    QUARTER, Y1, Y1;     \
	VSUBPD    Y1, Y0, Y0;          \
	VMULPD    Y0, Y0, Y2;          \
	VMULPD    Y2, Y2, Y3;          \
	PAIR(SIN(5), SIN(6), Y4);      \
	NEST(SIN(3), SIN(4), Y4);      \
	NEST(SIN(1), SIN(2), Y4);      \
	PAIR(SIN(0), Y4, Y4);          \
	VMULPD    Y0, Y4, Y4;          \
	VMOVUPD   COS(7), Y5;          \
	NEST(COS(5), COS(6), Y5);      \
	NEST(COS(3), COS(4), Y5);      \
	NEST(COS(1), COS(2), Y5);      \
	PAIR(COS(0), Y5, Y5);          \
	VPSLLQ    $63, Y7, Y8;         \
	VPSLLQ    $62, Y7, Y7;         \
	VBLENDVPD Y8, Y5, Y4, Y0;      \
	VBLENDVPD Y8, Y4, Y5, Y1;      \
	VANDPD    Y12, Y7, Y7;         \
	VXORPD    Y7, Y8, Y8;          \
	VXORPD    Y7, Y0, Y0;          \
	VXORPD    Y8, Y1, Y1;          \
	VADDPD    Y14, Y0, Y0;         \
	VADDPD    Y14, Y1, Y1

// func sinCosBlocks(deg []float64, sin, cos *float64) int
TEXT ·sinCosBlocks(SB), NOSPLIT, $0-48
	MOVQ deg_base+0(FP), SI
	MOVQ deg_len+8(FP), CX
	MOVQ sin+24(FP), R8
	MOVQ cos+32(FP), R9
	START

block:
	LOAD(done)
	SINCOS
	VMOVUPD Y0, (R8)(AX*8)
	VMOVUPD Y1, (R9)(AX*8)
	ADDQ    $4, AX
	JMP     block

done:
	VZEROUPPER
	MOVQ AX, ret+40(FP)
	RET

// func directionBlocks(deg []float64, x, y *float32) int
TEXT ·directionBlocks(SB), NOSPLIT, $0-48
	MOVQ deg_base+0(FP), SI
	MOVQ deg_len+8(FP), CX
	MOVQ x+24(FP), R8
	MOVQ y+32(FP), R9
	START

block:
	LOAD(done)
	SINCOS
	VCVTPD2PSY Y0, X0
	VCVTPD2PSY Y1, X1
	VMOVUPS    X1, (R8)(AX*4)
	VMOVUPS    X0, (R9)(AX*4)
	ADDQ       $4, AX
	JMP        block

done:
	VZEROUPPER
	MOVQ AX, ret+40(FP)
	RET
