#include "go_asm.h"
#include "textflag.h"

#define SPLAT(name, bits) \
	DATA name<>+0(SB)/8, $bits  \
	DATA name<>+8(SB)/8, $bits  \
	DATA name<>+16(SB)/8, $bits \
	DATA name<>+24(SB)/8, $bits \
	GLOBL name<>(SB), RODATA|NOPTR, $32

SPLAT(mixFirst, 0x9E3779B19E3779B1)
SPLAT(mixSecond, 0x85EBCA7785EBCA77)
SPLAT(mixThird, 0xC2B2AE3DC2B2AE3D)
SPLAT(moveWeight, 0x4110000041100000)
SPLAT(magnitude, 0x7FFFFFFF7FFFFFFF)
SPLAT(slowest, 0x2180000021800000)

DATA laneNumbers<>+0(SB)/8, $0x0000000100000000
DATA laneNumbers<>+8(SB)/8, $0x0000000300000002
DATA laneNumbers<>+16(SB)/8, $0x0000000500000004
DATA laneNumbers<>+24(SB)/8, $0x0000000700000006
GLOBL laneNumbers<>(SB), RODATA|NOPTR, $32

#define MAGNITUDE Y15
#define POSITIONS Y14
#define LONGEST Y13
#define LIMIT_X Y12
#define LIMIT_Y Y11
#define PLAYER_X Y10
#define PLAYER_Y Y9
#define REACH Y8
#define LIVE Y7

#define LESS_OR_EQUAL $2
#define GREATER_OR_EQUAL $13
#define GREATER $14

#define FLUSH(v, spare) \
	VANDPS MAGNITUDE, v, spare                           \
	VCMPPS GREATER_OR_EQUAL, slowest<>(SB), spare, spare \
	VANDPS spare, v, v

// func steerVectors(b *block, m *motion)
TEXT ·steerVectors(SB), NOSPLIT, $0-16
	MOVQ         b+0(FP), DI
	MOVQ         m+8(FP), SI
	MOVQ         block_count(DI), CX
	MOVQ         block_dirX(DI), R10
	MOVQ         block_dirY(DI), R11
	MOVQ         block_speed(DI), R12
	VMOVDQU      magnitude<>(SB), MAGNITUDE
	VBROADCASTSS motion_cos(SI), Y8
	VBROADCASTSS motion_sin(SI), Y9
	VBROADCASTSS motion_accel(SI), Y10
	VBROADCASTSS motion_keep(SI), Y11
	VBROADCASTSS motion_minSpeed(SI), Y12
	VBROADCASTSS motion_maxSpeed(SI), Y13
	XORQ         AX, AX

loop:
	VMOVUPS    (R10)(AX*4), Y0
	VMOVUPS    (R11)(AX*4), Y1
	VMULPS     Y9, Y1, Y2
	VMULPS     Y9, Y0, Y3
	VMULPS     Y8, Y0, Y0
	VMULPS     Y8, Y1, Y1
	VSUBPS     Y2, Y0, Y0
	VADDPS     Y3, Y1, Y1
	VMOVUPS    Y0, (R10)(AX*4)
	VMOVUPS    Y1, (R11)(AX*4)
	VADDPS     (R12)(AX*4), Y10, Y2
	CMPB       motion_brakes(SI), $0
	JNE        brake

braked:
	VMOVUPS    Y2, (R12)(AX*4)
	ADDQ       $8, AX
	CMPQ       AX, CX
	JLT        loop
	VZEROUPPER
	RET

brake:
	VMULPS     Y11, Y2, Y2
	VMAXPS     Y12, Y2, Y2
	VMINPS     Y13, Y2, Y2
	FLUSH(Y2, Y3)
	JMP        braked

// Updates a drift column and adds it to a velocity.
#define DRIFT(column, accel, velocity) \
	VBROADCASTSS accel(SI), Y2            \
	VADDPS       (column)(AX*4), Y2, Y2   \
	VBROADCASTSS motion_driftKeep(SI), Y3 \
	VMULPS       Y3, Y2, Y2               \
	FLUSH(Y2, Y3)                         \
	VMOVUPS      Y2, (column)(AX*4)       \
	VADDPS       Y2, velocity, velocity

// Leaves the new position in Y2 and Y3, its hash in Y4, and the square of the move in Y0.
#define MOVE(steady) \
	VMOVUPS (R12)(AX*4), Y2         \
	VMULPS  (R10)(AX*4), Y2, Y0     \
	VMULPS  (R11)(AX*4), Y2, Y1     \
	CMPB    motion_drifts(SI), $0   \
	JEQ     steady                  \
	DRIFT(R13, motion_accelX, Y0)   \
	DRIFT(BX, motion_accelY, Y1)    \
steady:                             \
	VADDPS  (R8)(AX*4), Y0, Y2      \
	VADDPS  (R9)(AX*4), Y1, Y3      \
	VMOVUPS Y2, (R8)(AX*4)          \
	VMOVUPS Y3, (R9)(AX*4)          \
	VMULPS  Y0, Y0, Y0              \
	VMULPS  Y1, Y1, Y1              \
	VADDPS  Y1, Y0, Y0              \
	VPMULLD mixFirst<>(SB), Y2, Y4  \
	VPSRLD  $15, Y4, Y5             \
	VPXOR   Y5, Y4, Y4              \
	VPADDD  Y3, Y4, Y4              \
	VPMULLD mixSecond<>(SB), Y4, Y4 \
	VPSRLD  $13, Y4, Y5             \
	VPXOR   Y5, Y4, Y4              \
	VPMULLD mixThird<>(SB), Y4, Y4  \
	VPSRLD  $16, Y4, Y5             \
	VPXOR   Y5, Y4, Y4

// Adds a MOVE to the totals, and leaves the lanes near the player in Y0 and those beyond a limit in Y2.
#define JUDGE \
	VPADDD  Y4, POSITIONS, POSITIONS  \
	VPMAXUD Y0, LONGEST, LONGEST      \
	VMULPS  moveWeight<>(SB), Y0, Y0  \
	VADDPS  REACH, Y0, Y0             \
	VSUBPS  PLAYER_X, Y2, Y4          \
	VSUBPS  PLAYER_Y, Y3, Y5          \
	VMULPS  Y4, Y4, Y4                \
	VMULPS  Y5, Y5, Y5                \
	VADDPS  Y5, Y4, Y4                \
	VCMPPS  LESS_OR_EQUAL, Y0, Y4, Y0 \
	VANDPS  MAGNITUDE, Y2, Y2         \
	VANDPS  MAGNITUDE, Y3, Y3         \
	VCMPPS  GREATER, LIMIT_X, Y2, Y2  \
	VCMPPS  GREATER, LIMIT_Y, Y3, Y3  \
	VORPS   Y3, Y2, Y2

// Appends an entry for the lanes set in a mask, with no branch to mispredict: an empty one is overwritten by the next.
#define MARK(mask, list) \
	VMOVMSKPS mask, DX   \
	ADDL      DI, DX     \
	MOVL      DX, (list) \
	CMPL      DI, DX     \
	SETCS     DX         \
	MOVBLZX   DX, DX     \
	LEAQ      (list)(DX*4), list

// func moveVectors(b *block, m *motion, speeds, next *float32) (positions uint32, longestMoveSquared float32)
TEXT ·moveVectors(SB), NOSPLIT, $8-40
	MOVQ b+0(FP), DI
	MOVQ m+8(FP), SI
	MOVQ speeds+16(FP), R12
	MOVQ block_count(DI), CX
	SUBQ $8, CX
	MOVQ CX, lastVector-8(SP)
	MOVQ next+24(FP), CX
	MOVQ block_x(DI), R8
	MOVQ block_y(DI), R9
	MOVQ block_dirX(DI), R10
	MOVQ block_dirY(DI), R11
	MOVQ block_driftX(DI), R13
	MOVQ block_driftY(DI), BX
	MOVQ block_near(DI), R14
	MOVQ block_beyond(DI), R15

	VMOVDQU      magnitude<>(SB), MAGNITUDE
	VPXOR        POSITIONS, POSITIONS, POSITIONS
	VPXOR        LONGEST, LONGEST, LONGEST
	VBROADCASTSS motion_limitX(SI), LIMIT_X
	VBROADCASTSS motion_limitY(SI), LIMIT_Y
	VBROADCASTSS motion_playerX(SI), PLAYER_X
	VBROADCASTSS motion_playerY(SI), PLAYER_Y
	VBROADCASTSS motion_reach(SI), REACH
	XORQ         AX, AX
	XORQ         DI, DI
	CMPQ         AX, lastVector-8(SP)
	JGE          last

loop:
	// A vector is 160 bytes in five columns. The hardware would start to fetch them only once the next block has begun.
	PREFETCHT1 (CX)
	PREFETCHT1 64(CX)
	PREFETCHT1 128(CX)
	ADDQ       $160, CX
	MOVE(steadyInLoop)
	JUDGE
	MARK(Y0, R14)
	MARK(Y2, R15)
	ADDQ       $0x800, DI
	ADDQ       $8, AX
	CMPQ       AX, lastVector-8(SP)
	JLT        loop

last:
	// The spare lanes of the last vector move too, but count for nothing.
	MOVQ         lastVector-8(SP), CX
	SUBQ         AX, CX
	ADDQ         $8, CX
	VMOVD        CX, X0
	VPBROADCASTD X0, Y0
	VPCMPGTD     laneNumbers<>(SB), Y0, LIVE
	MOVE(steadyAtLast)
	VPAND        LIVE, Y0, Y0
	VPAND        LIVE, Y4, Y4
	JUDGE
	VPAND        LIVE, Y0, Y0
	VPAND        LIVE, Y2, Y2
	MARK(Y0, R14)
	MARK(Y2, R15)

	MOVQ         b+0(FP), DI
	SUBQ         block_near(DI), R14
	SUBQ         block_beyond(DI), R15
	SHRQ         $2, R14
	SHRQ         $2, R15
	MOVQ         R14, block_near+8(DI)
	MOVQ         R15, block_beyond+8(DI)
	VEXTRACTI128 $1, POSITIONS, X0
	VPADDD       X14, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVL         AX, positions+32(FP)
	VEXTRACTI128 $1, LONGEST, X0
	VPMAXUD      X13, X0, X0
	VPSHUFD      $0x4E, X0, X1
	VPMAXUD      X1, X0, X0
	VPSHUFD      $0xB1, X0, X1
	VPMAXUD      X1, X0, X0
	VMOVSS       X0, longestMoveSquared+36(FP)
	VZEROUPPER
	RET

// func fetchRecords(records []record, list marks)
TEXT ·fetchRecords(SB), NOSPLIT, $0-48
	MOVQ records_base+0(FP), DI
	MOVQ list_base+24(FP), SI
	MOVQ list_len+32(FP), CX
	JMP  next

loop:
	MOVBLZX (SI)(CX*4), BX
	MOVL    (SI)(CX*4), AX
	SHRL    $const_lanes, AX

lane:
	BSFL       BX, DX
	ADDL       AX, DX
	IMULQ      $record__size, DX
	PREFETCHT0 (DI)(DX*1)
	LEAL       -1(BX), DX
	ANDL       DX, BX
	JNZ        lane

next:
	DECQ CX
	JGE  loop
	RET
