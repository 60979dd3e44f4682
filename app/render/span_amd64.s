#include "go_asm.h"
#include "textflag.h"

// The number of each pixel of a group.
DATA lanes<>+0(SB)/8, $0x0000000100000000
DATA lanes<>+8(SB)/8, $0x0000000300000002
GLOBL lanes<>(SB), RODATA|NOPTR, $16

// Puts each channel of a texel beside the same channel of its neighbor.
DATA pairs<>+0(SB)/8, $0x0703060205010400
DATA pairs<>+8(SB)/8, $0x0f0b0e0a0d090c08
DATA pairs<>+16(SB)/8, $0x0703060205010400
DATA pairs<>+24(SB)/8, $0x0f0b0e0a0d090c08
GLOBL pairs<>(SB), RODATA|NOPTR, $32

// Spreads the third channel over the colors, and keeps the alpha.
DATA thirds<>+0(SB)/8, $0x0706050405040504
DATA thirds<>+8(SB)/8, $0x0f0e0d0c0d0c0d0c
DATA thirds<>+16(SB)/8, $0x0706050405040504
DATA thirds<>+24(SB)/8, $0x0f0e0d0c0d0c0d0c
GLOBL thirds<>(SB), RODATA|NOPTR, $32

// SPREAD copies one 16-bit channel of each pixel to all four.
#define SPREAD(channel, from, to) \
	VPSHUFLW $(channel*0x55), from, to; \
	VPSHUFHW $(channel*0x55), to, to

// LAY draws four pixels: Y4 is their ink, and Y5 the share of the picture below that is kept.
#define LAY \
	VPMOVZXBW    (DI), Y7; \
	VPSLLW       $6, Y7, Y7; \
	VPMULHRSW    Y5, Y7, Y7; \
	VPSRLW       $1, Y14, Y8; \
	VPADDW       Y8, Y7, Y7; \
	VPADDUSW     Y7, Y4, Y7; \
	VPSRLW       $6, Y7, Y7; \
	VEXTRACTI128 $1, Y7, X8; \
	VPACKUSWB    X8, X7, X7; \
	VMOVDQU      X7, (DI)

// func vectorSpan(s *sampler, row *uint8, count int, u, v int32)
// It is portableSpan, for four pixels at a time.
TEXT ·vectorSpan(SB), NOSPLIT, $0-32
	MOVQ s+0(FP), AX
	MOVQ row+8(FP), DI
	MOVQ count+16(FP), CX
	MOVQ sampler_texels(AX), SI
	LEAQ (4*const_atlasWidth)(SI), DX

	// X0 and X1 are the places of the four pixels, and X2 and X3 their steps.
	MOVL         u+24(FP), R8
	MOVL         v+28(FP), R9
	VMOVD        R8, X0
	VMOVD        R9, X1
	VPBROADCASTD X0, X0
	VPBROADCASTD X1, X1
	VPBROADCASTD sampler_stepU(AX), X2
	VPBROADCASTD sampler_stepV(AX), X3
	VPMULLD      lanes<>(SB), X2, X4
	VPMULLD      lanes<>(SB), X3, X5
	VPADDD       X4, X0, X0
	VPADDD       X5, X1, X1
	VPSLLD       $2, X2, X2
	VPSLLD       $2, X3, X3

	// Y13 is 0x7fff in each word, Y14 is 64, X12 is 0, and X11 the texels in a row.
	VPCMPEQW     Y13, Y13, Y13
	VPSRLW       $15, Y13, Y14
	VPSLLW       $6, Y14, Y14
	VPSRLW       $1, Y13, Y13
	VPXOR        X12, X12, X12
	MOVL         $const_atlasWidth, R8
	VMOVD        R8, X11
	VPBROADCASTD X11, X11

	// BX is 0 for a row of one color, as in backgrounds and cards.
	MOVL sampler_stepU(AX), BX
	ORL  sampler_stepV(AX), BX

loop:
	VPBROADCASTD sampler_lastU(AX), X4
	VPBROADCASTD sampler_lastV(AX), X5
	VPMINSD      X0, X4, X4
	VPMINSD      X1, X5, X5
	VPMAXSD      X12, X4, X4
	VPMAXSD      X12, X5, X5
	VPADDD       X2, X0, X0
	VPADDD       X3, X1, X1
	VPSRLD       $16, X4, X6
	VPSRLD       $16, X5, X7
	VPMADDWD     X11, X7, X7
	VPADDD       X7, X6, X6

	// Y7 and Y8 are the upper and lower pairs of texels. Plain loads are faster than gathers on many processors.
	VMOVD       X6, R8
	VPEXTRD     $1, X6, R9
	VPEXTRD     $2, X6, R10
	VPEXTRD     $3, X6, R11
	VMOVQ       (SI)(R8*4), X7
	VMOVHPD     (SI)(R9*4), X7, X7
	VMOVQ       (SI)(R10*4), X9
	VMOVHPD     (SI)(R11*4), X9, X9
	VINSERTI128 $1, X9, Y7, Y7
	VMOVQ       (DX)(R8*4), X8
	VMOVHPD     (DX)(R9*4), X8, X8
	VMOVQ       (DX)(R10*4), X9
	VMOVHPD     (DX)(R11*4), X9, X9
	VINSERTI128 $1, X9, Y8, Y8
	VPOR        Y7, Y8, Y9
	VPTEST      Y9, Y9
	JZ          next

	// Blend across, and then along.
	VPMOVZXDQ  X4, Y4
	VPMOVZXDQ  X5, Y5
	SPREAD(0, Y4, Y4)
	SPREAD(0, Y5, Y5)
	VPSRLW     $10, Y4, Y4
	VPSRLW     $1, Y5, Y5
	VPSUBW     Y4, Y14, Y6
	VPSLLW     $8, Y4, Y4
	VPOR       Y6, Y4, Y4
	VPSHUFB    pairs<>(SB), Y7, Y7
	VPSHUFB    pairs<>(SB), Y8, Y8
	VPMADDUBSW Y4, Y7, Y7
	VPMADDUBSW Y4, Y8, Y8
	VPSUBW     Y7, Y8, Y8
	VPMULHRSW  Y5, Y8, Y8
	VPADDW     Y8, Y7, Y7

	CMPQ CX, $4
	JGE  paint
	VMOVD        CX, X4
	VPBROADCASTD X4, X4
	VPCMPGTD     lanes<>(SB), X4, X4
	VPMOVSXDQ    X4, Y4
	VPAND        Y4, Y7, Y7

paint:
	SPREAD(0, Y7, Y4)
	SPREAD(1, Y7, Y5)
	VPSHUFB      thirds<>(SB), Y7, Y6
	VPBROADCASTQ sampler_inks(AX), Y8
	VPBROADCASTQ (sampler_inks+8)(AX), Y9
	VPBROADCASTQ (sampler_inks+16)(AX), Y10
	VPMULHUW     Y8, Y4, Y4
	VPMULHUW     Y9, Y5, Y5
	VPMULHUW     Y10, Y6, Y6
	VPADDW       Y5, Y4, Y4
	VPADDW       Y6, Y4, Y4

	// Y5 is the share of the picture below that is kept.
	SPREAD(3, Y6, Y6)
	VPSUBW Y6, Y13, Y5
	VPSUBW Y6, Y5, Y5
	VPSRLW $7, Y6, Y6
	VPSUBW Y6, Y5, Y5

lay:
	LAY
	TESTL BX, BX
	JNZ   next
	CMPQ  CX, $8
	JL    next
	ADDQ  $16, DI
	SUBQ  $4, CX
	JMP   lay

next:
	ADDQ $16, DI
	SUBQ $4, CX
	JG   loop
	VZEROUPPER
	RET
