#include "textflag.h"

// Positions in columnConstants, which BX points to.
#define SIGN 0(BX)
#define LIMIT 32(BX)
#define PER_QUARTER 64(BX)
#define ROUNDER 96(BX)
#define QUARTER 128(BX)
#define SIN(n) (160+32*n)(BX)
#define COS(n) (384+32*n)(BX)
#define STEPS 640(BX)
#define PER_STEP 672(BX)
#define SERIES(n) (704+32*n)(BX)
#define HALF_TURN 832(BX)
#define TURN 864(BX)
#define PER_TURN 896(BX)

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

// REDUCE, POWERS, POLYNOMIALS and ROTATE follow SinCosDeg operation by operation.
// REDUCE takes the angles in Y0 to r in Y15 and the quadrants in Y11, and counts them.
#define REDUCE \
	VMULPD PER_QUARTER, Y0, Y11; \
	VADDPD Y13, Y11, Y11;        \
	VSUBPD Y13, Y11, Y1;         \
	VMULPD QUARTER, Y1, Y1;      \
	VSUBPD Y1, Y0, Y15;          \
	ADDQ   $4, AX

// POWERS leaves r in Y9, z in Y2, w in Y3 and the quadrants in Y10.
#define POWERS \
	VMOVAPD Y15, Y9;    \
	VMOVAPD Y11, Y10;   \
	VMULPD  Y9, Y9, Y2; \
	VMULPD  Y2, Y2, Y3

// POLYNOMIALS leaves those of the sine and cosine in Y4 and Y5, and the quadrants in Y7.
#define POLYNOMIALS \
	PAIR(SIN(5), SIN(6), Y4); \
	VMOVUPD COS(7), Y5;       \
	NEST(COS(5), COS(6), Y5); \
	NEST(SIN(3), SIN(4), Y4); \
	NEST(COS(3), COS(4), Y5); \
	NEST(SIN(1), SIN(2), Y4); \
	NEST(COS(1), COS(2), Y5); \
	PAIR(SIN(0), Y4, Y4);     \
	PAIR(COS(0), Y5, Y5);     \
	VMULPD  Y9, Y4, Y4;       \
	VMOVAPD Y10, Y7

// ROTATE leaves the sines in Y0 and the cosines in Y1.
#define ROTATE \
	VPSLLQ    $63, Y7, Y8;    \
	VPSLLQ    $62, Y7, Y7;    \
	VBLENDVPD Y8, Y5, Y4, Y0; \
	VBLENDVPD Y8, Y4, Y5, Y1; \
	VANDPD    Y12, Y7, Y7;    \
	VXORPD    Y7, Y8, Y8;     \
	VXORPD    Y7, Y0, Y0;     \
	VXORPD    Y8, Y1, Y1;     \
	VADDPD    Y14, Y0, Y0;    \
	VADDPD    Y14, Y1, Y1

// SINCOS works on three blocks at once, each at another stage, as one block's chain of results is too long for a CPU to
// overlap with the next. STORE is told how many angles before AX its block begins.
#define SINCOS(STORE) \
	LOAD(done);  \
	REDUCE;      \
	POWERS;      \
	LOAD(one);   \
	REDUCE;      \
	POLYNOMIALS; \
	POWERS;      \
	LOAD(two);   \
block:           \
	REDUCE;      \
	ROTATE;      \
	STORE(12);   \
	POLYNOMIALS; \
	POWERS;      \
	LOAD(two);   \
	JMP block;   \
two:             \
	ROTATE;      \
	STORE(8);    \
one:             \
	POLYNOMIALS; \
	ROTATE;      \
	STORE(4);    \
done:            \
	VZEROUPPER

#define STORE_WIDE(back) \
	VMOVUPD Y0, (-8*back)(R8)(AX*8); \
	VMOVUPD Y1, (-8*back)(R9)(AX*8)

// func sinCosBlocks(deg []float64, sin, cos *float64) int
TEXT ·sinCosBlocks(SB), NOSPLIT, $0-48
	MOVQ deg_base+0(FP), SI
	MOVQ deg_len+8(FP), CX
	MOVQ sin+24(FP), R8
	MOVQ cos+32(FP), R9
	START
	SINCOS(STORE_WIDE)
	MOVQ AX, ret+40(FP)
	RET

#define STORE_NARROW(back) \
	VCVTPD2PSY Y0, X0;                  \
	VCVTPD2PSY Y1, X1;                  \
	VMOVUPS    X1, (-4*back)(R8)(AX*4); \
	VMOVUPS    X0, (-4*back)(R9)(AX*4)

// func directionBlocks(deg []float64, x, y *float32) int
TEXT ·directionBlocks(SB), NOSPLIT, $0-48
	MOVQ deg_base+0(FP), SI
	MOVQ deg_len+8(FP), CX
	MOVQ x+24(FP), R8
	MOVQ y+32(FP), R9
	START
	SINCOS(STORE_NARROW)
	MOVQ AX, ret+40(FP)
	RET

// LOOK_UP reads the entries of the table at R10 that the low halves of Y4's lanes name, into Y4.
#define LOOK_UP \
	VEXTRACTI128 $1, Y4, X5;          \
	VMOVD        X4, DX;              \
	VPEXTRD      $2, X4, R11;         \
	VMOVD        X5, R12;             \
	VPEXTRD      $2, X5, R13;         \
	VMOVSD       (R10)(DX*8), X4;     \
	VMOVHPD      (R10)(R11*8), X4, X4; \
	VMOVSD       (R10)(R12*8), X5;    \
	VMOVHPD      (R10)(R13*8), X5, X5; \
	VINSERTF128  $1, X5, Y4, Y4

// BELOW_FULL_TURN is belowFullTurn of Y2.
#define BELOW_FULL_TURN \
	VCMPPD  $0, TURN, Y2, Y3; \
	VANDNPD Y2, Y3, Y2

// func turnBlocks(deg []float64, y, x *float64, limit float64) int
TEXT ·turnBlocks(SB), NOSPLIT, $0-56
	MOVQ deg_base+0(FP), SI
	MOVQ deg_len+8(FP), CX
	MOVQ y+24(FP), R8
	MOVQ x+32(FP), R9
	LEAQ ·atanDegrees(SB), R10
	START
	VBROADCASTSD limit+40(FP), Y11
	VXORPD       Y12, Y11, Y10

block:
	CMPQ AX, CX
	JGE  done

	// Atan2Deg, operation by operation, from y in Y8 and x in Y9 to Y2. Y7 is where the slope is steep.
	VMOVUPD   (R8)(AX*8), Y8
	VMOVUPD   (R9)(AX*8), Y9
	VANDNPD   Y8, Y12, Y2
	VANDNPD   Y9, Y12, Y3
	VPCMPGTQ  Y3, Y2, Y7
	VBLENDVPD Y7, Y3, Y2, Y4
	VBLENDVPD Y7, Y2, Y3, Y5
	VDIVPD    Y5, Y4, Y2
	VCMPPD    $3, Y2, Y2, Y3
	VMOVMSKPD Y3, DX
	TESTL     DX, DX
	JNZ       done
	VMULPD    STEPS, Y2, Y4
	VADDPD    Y13, Y4, Y4
	VSUBPD    Y13, Y4, Y3
	VMULPD    PER_STEP, Y3, Y3
	VMULPD    Y3, Y2, Y5
	VSUBPD    Y3, Y2, Y2
	VADDPD    COS(0), Y5, Y5
	VDIVPD    Y5, Y2, Y2
	VMULPD    Y2, Y2, Y3
	VMULPD    SERIES(3), Y3, Y6
	VMOVUPD   SERIES(2), Y5
	VSUBPD    Y6, Y5, Y6
	VMULPD    Y3, Y6, Y6
	VMOVUPD   SERIES(1), Y5
	VSUBPD    Y6, Y5, Y6
	VMULPD    Y3, Y6, Y6
	VMOVUPD   SERIES(0), Y5
	VSUBPD    Y6, Y5, Y6
	VMULPD    Y6, Y2, Y2
	LOOK_UP
	VADDPD    Y4, Y2, Y2

	// The octant's sign, and its axis in Y3.
	VXORPD    Y8, Y9, Y3
	VXORPD    Y7, Y3, Y3
	VANDPD    Y12, Y3, Y3
	VXORPD    Y3, Y2, Y2
	VBLENDVPD Y9, HALF_TURN, Y14, Y3
	VBLENDVPD Y7, QUARTER, Y3, Y3
	VMOVUPD   TURN, Y4
	VSUBPD    Y3, Y4, Y4
	VBLENDVPD Y8, Y4, Y3, Y3
	VADDPD    Y3, Y2, Y2
	BELOW_FULL_TURN

	// ShortestTurn. The way of wrapOutside leaves an angle that is inside as it is.
	VMOVUPD   (SI)(AX*8), Y0
	VSUBPD    Y0, Y2, Y2
	VADDPD    HALF_TURN, Y2, Y2
	VANDNPD   Y2, Y12, Y3
	VCMPPD    $5, LIMIT, Y3, Y3
	VMOVMSKPD Y3, DX
	TESTL     DX, DX
	JNZ       done
	VMULPD    PER_TURN, Y2, Y3
	VADDPD    Y13, Y3, Y3
	VSUBPD    Y13, Y3, Y3
	VMULPD    TURN, Y3, Y3
	VSUBPD    Y3, Y2, Y2
	VBLENDVPD Y2, TURN, Y14, Y3
	VADDPD    Y3, Y2, Y2
	BELOW_FULL_TURN
	VSUBPD    HALF_TURN, Y2, Y2

	VMINPD  Y11, Y2, Y2
	VMAXPD  Y10, Y2, Y2
	VADDPD  Y2, Y0, Y0
	VMOVUPD Y0, (SI)(AX*8)
	ADDQ    $4, AX
	JMP     block

done:
	VZEROUPPER
	MOVQ AX, ret+48(FP)
	RET

// FACTOR puts a constant in each lane of low, and its upper half in each lane of high.
#define FACTOR(value, low, high) \
	MOVQ         value, BX; \
	VMOVQ        BX, X0;    \
	VPBROADCASTQ X0, low;   \
	VPSRLQ       $32, low, high

// MULTIPLY multiplies Y0 by a factor, from the products of their halves.
#define MULTIPLY(low, high) \
	VPSHUFD  $0xb1, Y0, Y1; \
	VPMULUDQ high, Y0, Y2;  \
	VPMULUDQ low, Y1, Y1;   \
	VPMULUDQ low, Y0, Y0;   \
	VPADDQ   Y2, Y1, Y1;    \
	VPSLLQ   $32, Y1, Y1;   \
	VPADDQ   Y1, Y0, Y0

#define FOLD(bits) \
	VPSRLQ bits, Y0, Y1; \
	VPXOR  Y1, Y0, Y0

// func mixBlocks(states []uint64, values, out *uint64) uint64
TEXT ·mixBlocks(SB), NOSPLIT, $0-48
	MOVQ  states_base+0(FP), SI
	MOVQ  states_len+8(FP), CX
	MOVQ  values+24(FP), DX
	MOVQ  out+32(FP), DI
	FACTOR($0x9e3779b97f4a7c15, Y4, Y5)
	FACTOR($0xbf58476d1ce4e5b9, Y6, Y7)
	FACTOR($0x94d049bb133111eb, Y8, Y9)
	VPXOR Y3, Y3, Y3
	XORL  AX, AX

block:
	VMOVDQU (SI)(AX*8), Y0
	VPADDQ  (DX)(AX*8), Y4, Y10
	MULTIPLY(Y4, Y5)
	VPADDQ  Y10, Y0, Y0
	FOLD($30)
	MULTIPLY(Y6, Y7)
	FOLD($27)
	MULTIPLY(Y8, Y9)
	FOLD($31)
	VMOVDQU Y0, (DI)(AX*8)
	VPADDQ  Y0, Y3, Y3
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     block

	VEXTRACTI128 $1, Y3, X0
	VPADDQ       X0, X3, X3
	VPSHUFD      $0x4e, X3, X0
	VPADDQ       X0, X3, X3
	VMOVQ        X3, AX
	VZEROUPPER
	MOVQ         AX, ret+40(FP)
	RET
