#include "go_asm.h"
#include "textflag.h"

// The two ends of the nth ramp, and its start, ticks and curve, which begin the 32-bit lanes of a vector.
#define ENDS(n) (n*Ramp__size+Ramp_from)(SI)
#define TIMING(n) (n*Ramp__size+Ramp_start)(SI)

// func rampVectors(ramps *Ramp, count int, now int32, values *float64) (arrived uint64)
TEXT ·rampVectors(SB), NOSPLIT, $0-40
	MOVQ         ramps+0(FP), SI
	MOVQ         count+8(FP), BX
	MOVL         now+16(FP), AX
	MOVQ         values+24(FP), DI
	VMOVD        AX, X14
	VPBROADCASTD X14, X14
	MOVQ         $0x3ff0000000000000, AX
	VMOVQ        AX, X11
	VBROADCASTSD X11, Y11
	VADDPD       Y11, Y11, Y12
	VADDPD       Y11, Y12, Y13
	XORL         AX, AX
	XORL         CX, CX

block:
	// X6 is the ticks gone, X7 the ticks in all, and X4 the curves.
	VMOVDQU     TIMING(0), X0
	VMOVDQU     TIMING(2), X1
	VPUNPCKLDQ  TIMING(1), X0, X2
	VPUNPCKLDQ  TIMING(3), X1, X3
	VPUNPCKHDQ  TIMING(1), X0, X4
	VPUNPCKHDQ  TIMING(3), X1, X5
	VPUNPCKLQDQ X3, X2, X6
	VPUNPCKHQDQ X3, X2, X7
	VPUNPCKLQDQ X5, X4, X4
	VPSUBD      X6, X14, X6

	// Y8 marks the ramps that have not arrived, and Y0 is their progress t.
	VPCMPGTD  X6, X7, X8
	VMOVMSKPS X8, DX
	VPMOVSXDQ X8, Y8
	XORL      $15, DX
	SHLQ      CX, DX
	ORQ       DX, AX
	VCVTDQ2PD X6, Y0
	VCVTDQ2PD X7, Y7
	VDIVPD    Y7, Y0, Y0

	// Most ramps are linear, and their share is t.
	VPSLLD $30, X4, X5
	VPTEST X5, X5
	JZ     along

	// In the order of the curves, a share is t*1, t*t, t*(2-t) or t*t*(3-2t). Y4 and Y5 have the two bits of each as signs.
	VPMOVZXDQ X4, Y5
	VPSLLQ    $63, Y5, Y4
	VPSLLQ    $62, Y5, Y5
	VBLENDVPD Y4, Y0, Y11, Y1
	VSUBPD    Y0, Y12, Y2
	VADDPD    Y0, Y0, Y3
	VSUBPD    Y3, Y13, Y3
	VBLENDVPD Y4, Y3, Y2, Y2
	VBLENDVPD Y5, Y2, Y1, Y2
	VBLENDVPD Y5, Y1, Y11, Y1
	VMULPD    Y1, Y0, Y0
	VMULPD    Y2, Y0, Y0

along:
	// Y1 is where they begin, and Y2 where they end.
	VMOVUPD     ENDS(0), X3
	VMOVUPD     ENDS(1), X4
	VINSERTF128 $1, ENDS(2), Y3, Y3
	VINSERTF128 $1, ENDS(3), Y4, Y4
	VUNPCKLPD   Y4, Y3, Y1
	VUNPCKHPD   Y4, Y3, Y2
	VSUBPD      Y1, Y2, Y3
	VMULPD      Y0, Y3, Y3
	VADDPD      Y3, Y1, Y3
	VBLENDVPD   Y8, Y3, Y2, Y3
	VMOVUPD     Y3, (DI)(CX*8)

	ADDQ $(4*Ramp__size), SI
	ADDQ $4, CX
	CMPQ CX, BX
	JLT  block
	VZEROUPPER
	MOVQ AX, arrived+32(FP)
	RET
