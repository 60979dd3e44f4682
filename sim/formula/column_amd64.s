#include "go_asm.h"
#include "textflag.h"

#define A (SI)(AX*8)
#define B (DX)(AX*8)
#define C (BX)(AX*8)

// NEXT stores Y0, and goes on to the next block or returns.
#define NEXT(loop) \
	VMOVUPD Y0, (DI)(AX*8); \
	ADDQ    $4, AX;         \
	CMPQ    AX, CX;         \
	JLT     loop;           \
	VZEROUPPER;             \
	RET

#define ARITHMETIC(loop, instruction) \
	VMOVUPD     A, Y0;     \
	instruction B, Y0, Y0; \
	NEXT(loop)

// COMPARE expects 1 in each lane of Y1.
#define COMPARE(loop, predicate) \
	VMOVUPD A, Y0;                \
	VCMPPD  predicate, B, Y0, Y0; \
	VANDPD  Y1, Y0, Y0;           \
	NEXT(loop)

#define ON(op, loop) \
	CMPB R8, op; \
	JEQ  loop

// func computeVectors(op Op, a, b, c, out *float64, count int)
TEXT ·computeVectors(SB), NOSPLIT, $0-48
	MOVBLZX op+0(FP), R8
	MOVQ    a+8(FP), SI
	MOVQ    b+16(FP), DX
	MOVQ    c+24(FP), BX
	MOVQ    out+32(FP), DI
	MOVQ    count+40(FP), CX
	XORL    AX, AX
	ON($const_Add, add)
	ON($const_Multiply, multiply)
	ON($const_Subtract, subtract)
	ON($const_Divide, divide)
	ON($const_Floor, floor)

	// Y1 is 1, Y2 is 0, and Y3 is all bits but the sign.
	VPCMPEQQ Y3, Y3, Y3
	VPSRLQ   $54, Y3, Y1
	VPSLLQ   $52, Y1, Y1
	VXORPD   Y2, Y2, Y2
	VPSRLQ   $1, Y3, Y3
	ON($const_Less, less)
	ON($const_LessOrEqual, lessOrEqual)
	ON($const_Equal, equal)
	ON($const_Select, select)

abs:
	VANDPD A, Y3, Y0
	NEXT(abs)

add:
	ARITHMETIC(add, VADDPD)

subtract:
	ARITHMETIC(subtract, VSUBPD)

multiply:
	ARITHMETIC(multiply, VMULPD)

divide:
	ARITHMETIC(divide, VDIVPD)

floor:
	VROUNDPD $1, A, Y0
	NEXT(floor)

less:
	COMPARE(less, $1)

lessOrEqual:
	COMPARE(lessOrEqual, $2)

equal:
	COMPARE(equal, $0)

select:
	VCMPPD    $0, A, Y2, Y1
	VMOVUPD   B, Y0
	VBLENDVPD Y1, C, Y0, Y0
	NEXT(select)

// func fillVectors(out *float64, count int, value float64)
TEXT ·fillVectors(SB), NOSPLIT, $0-24
	MOVQ         out+0(FP), DI
	MOVQ         count+8(FP), CX
	VBROADCASTSD value+16(FP), Y0
	XORL         AX, AX

fill:
	NEXT(fill)

// func withinVectors(column *float64, count int, low, high float64) int
TEXT ·withinVectors(SB), NOSPLIT, $0-40
	MOVQ         column+0(FP), SI
	MOVQ         count+8(FP), CX
	VBROADCASTSD low+16(FP), Y2
	VBROADCASTSD high+24(FP), Y3
	XORL         AX, AX

block:
	// Each test is true of a NaN.
	VCMPPD  $6, A, Y2, Y0
	VCMPPD  $9, A, Y3, Y1
	VORPD   Y0, Y1, Y0
	VTESTPD Y0, Y0
	JNE     done
	ADDQ    $4, AX
	CMPQ    AX, CX
	JLT     block

done:
	VZEROUPPER
	MOVQ AX, ret+32(FP)
	RET
