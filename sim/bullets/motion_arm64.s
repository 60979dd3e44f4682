#include "go_asm.h"
#include "textflag.h"

// The assembler lacks these instructions on four lanes. Each takes register numbers, and sets d = a op b.
#define ENCODE(bits, a, b, d) WORD $((bits) | (b)<<16 | (a)<<5 | (d))
#define ADD_FLOATS(a, b, d) ENCODE(0x4E20D400, a, b, d) /* FADD */
#define SUBTRACT_FLOATS(a, b, d) ENCODE(0x4EA0D400, a, b, d) /* FSUB */
#define MULTIPLY_FLOATS(a, b, d) ENCODE(0x6E20DC00, a, b, d) /* FMUL */
#define LARGER_FLOAT(a, b, d) ENCODE(0x4E20F400, a, b, d) /* FMAX */
#define SMALLER_FLOAT(a, b, d) ENCODE(0x4EA0F400, a, b, d) /* FMIN */
#define AT_LEAST(a, b, d) ENCODE(0x6E20E400, a, b, d) /* FCMGE */
#define SIZE_AT_LEAST(a, b, d) ENCODE(0x6E20EC00, a, b, d) /* FACGE */
#define SIZE_ABOVE(a, b, d) ENCODE(0x6EA0EC00, a, b, d) /* FACGT */
#define MULTIPLY_WORDS(a, b, d) ENCODE(0x4EA09C00, a, b, d) /* MUL */
#define LARGEST_LANE(a, d) ENCODE(0x6EB0A800, a, 0, d) /* UMAXV */

#define SPLAT(source, v) \
	MOVWU source, R2 \
	VDUP  R2, v.S4

#define SPLAT_BITS(bits, v) \
	MOVD $(bits), R2 \
	VDUP R2, v.S4

#define SLOWEST 31

// Flushes V2 and V3, by way of V4 and V5.
#define FLUSH \
	SIZE_AT_LEAST(2, SLOWEST, 4) \
	SIZE_AT_LEAST(3, SLOWEST, 5) \
	VAND V4.B16, V2.B16, V2.B16  \
	VAND V5.B16, V3.B16, V3.B16

#define COS 16
#define SIN 17
#define ACCEL 18
#define KEEP 19
#define MIN_SPEED 20
#define MAX_SPEED 21

#define TURN(x, y) \
	MULTIPLY_FLOATS(y, SIN, 4) \
	MULTIPLY_FLOATS(x, SIN, 5) \
	MULTIPLY_FLOATS(x, COS, x) \
	MULTIPLY_FLOATS(y, COS, y) \
	SUBTRACT_FLOATS(x, 4, x)   \
	ADD_FLOATS(5, y, y)

#define BRAKE(speed) \
	MULTIPLY_FLOATS(speed, KEEP, speed)   \
	LARGER_FLOAT(speed, MIN_SPEED, speed) \
	SMALLER_FLOAT(speed, MAX_SPEED, speed)

// Both loops take eight bullets at a time, in pairs of registers.

// func steerVectors(b *block, m *motion)
TEXT ·steerVectors(SB), NOSPLIT, $0-16
	MOVD  b+0(FP), R0
	MOVD  m+8(FP), R1
	MOVD  block_count(R0), R3
	MOVD  block_dirX(R0), R6
	MOVD  block_dirY(R0), R7
	MOVD  block_speed(R0), R8
	MOVBU motion_brakes(R1), R9
	SPLAT(motion_cos(R1), V16)
	SPLAT(motion_sin(R1), V17)
	SPLAT(motion_accel(R1), V18)
	SPLAT(motion_keep(R1), V19)
	SPLAT(motion_minSpeed(R1), V20)
	SPLAT(motion_maxSpeed(R1), V21)
	SPLAT_BITS(0x21800000, V31)

loop:
	VLD1   (R6), [V0.S4, V1.S4]
	VLD1   (R7), [V6.S4, V7.S4]
	VLD1   (R8), [V2.S4, V3.S4]
	TURN(0, 6)
	TURN(1, 7)
	VST1.P [V0.S4, V1.S4], 32(R6)
	VST1.P [V6.S4, V7.S4], 32(R7)
	ADD_FLOATS(2, ACCEL, 2)
	ADD_FLOATS(3, ACCEL, 3)
	CBZ    R9, braked
	BRAKE(2)
	BRAKE(3)
	FLUSH

braked:
	VST1.P [V2.S4, V3.S4], 32(R8)
	SUBS   $8, R3
	BGT    loop
	RET

#define POSITIONS V14
#define LONGEST V15
#define LIMIT_X 16
#define LIMIT_Y 17
#define PLAYER_X 18
#define PLAYER_Y 19
#define REACH 20
#define MOVE_WEIGHT 21
#define MIX_FIRST 22
#define MIX_SECOND 23
#define MIX_THIRD 24
#define ACCEL_X 25
#define ACCEL_Y 26
#define DRIFT_KEEP 27
#define LANE_BITS V28

// Updates a drift column and adds it to a velocity.
#define DRIFT(column, accel, low, high) \
	VLD1   (column), [V2.S4, V3.S4]   \
	ADD_FLOATS(2, accel, 2)           \
	ADD_FLOATS(3, accel, 3)           \
	MULTIPLY_FLOATS(2, DRIFT_KEEP, 2) \
	MULTIPLY_FLOATS(3, DRIFT_KEEP, 3) \
	FLUSH                             \
	VST1.P [V2.S4, V3.S4], 32(column) \
	ADD_FLOATS(low, 2, low)           \
	ADD_FLOATS(high, 3, high)

// Sets x to x² + y².
#define SQUARE(x, y) \
	MULTIPLY_FLOATS(x, x, x) \
	MULTIPLY_FLOATS(y, y, y) \
	ADD_FLOATS(x, y, x)

#define FOLD(shift) \
	VUSHR $shift, V2.S4, V4.S4   \
	VUSHR $shift, V3.S4, V5.S4   \
	VEOR  V4.B16, V2.B16, V2.B16 \
	VEOR  V5.B16, V3.B16, V3.B16

// Leaves the new x in V8 and V9, y in V10 and V11, their hash in V2 and V3, and the square of the move in V0 and V1.
#define MOVE(steady) \
	VLD1.P 32(R6), [V0.S4, V1.S4]   \
	VLD1.P 32(R7), [V6.S4, V7.S4]   \
	VLD1.P 32(R8), [V2.S4, V3.S4]   \
	VLD1   (R4), [V8.S4, V9.S4]     \
	VLD1   (R5), [V10.S4, V11.S4]   \
	MULTIPLY_FLOATS(0, 2, 0)        \
	MULTIPLY_FLOATS(1, 3, 1)        \
	MULTIPLY_FLOATS(6, 2, 6)        \
	MULTIPLY_FLOATS(7, 3, 7)        \
	CBZ    R9, steady               \
	DRIFT(R10, ACCEL_X, 0, 1)       \
	DRIFT(R11, ACCEL_Y, 6, 7)       \
steady:                             \
	ADD_FLOATS(8, 0, 8)             \
	ADD_FLOATS(9, 1, 9)             \
	ADD_FLOATS(10, 6, 10)           \
	ADD_FLOATS(11, 7, 11)           \
	VST1.P [V8.S4, V9.S4], 32(R4)   \
	VST1.P [V10.S4, V11.S4], 32(R5) \
	SQUARE(0, 6)                    \
	SQUARE(1, 7)                    \
	MULTIPLY_WORDS(8, MIX_FIRST, 2) \
	MULTIPLY_WORDS(9, MIX_FIRST, 3) \
	FOLD(15)                        \
	VADD   V10.S4, V2.S4, V2.S4     \
	VADD   V11.S4, V3.S4, V3.S4     \
	MULTIPLY_WORDS(2, MIX_SECOND, 2) \
	MULTIPLY_WORDS(3, MIX_SECOND, 3) \
	FOLD(13)                        \
	MULTIPLY_WORDS(2, MIX_THIRD, 2) \
	MULTIPLY_WORDS(3, MIX_THIRD, 3) \
	FOLD(16)

// Turns move into the lanes that are near the player, and x into those beyond a limit.
#define COMPARE(move, x, y) \
	MULTIPLY_FLOATS(move, MOVE_WEIGHT, move) \
	ADD_FLOATS(move, REACH, move)            \
	SUBTRACT_FLOATS(x, PLAYER_X, 4)          \
	SUBTRACT_FLOATS(y, PLAYER_Y, 5)          \
	SQUARE(4, 5)                             \
	AT_LEAST(move, 4, move)                  \
	SIZE_ABOVE(x, LIMIT_X, x)                \
	SIZE_ABOVE(y, LIMIT_Y, y)

// Adds a MOVE to the totals, and leaves a bit for each lane in R2: those near the player in its first byte, those beyond a limit in its second.
#define JUDGE \
	VADD  V3.S4, V2.S4, V2.S4               \
	VADD  V2.S4, POSITIONS.S4, POSITIONS.S4 \
	VUMAX V1.S4, V0.S4, V2.S4               \
	VUMAX V2.S4, LONGEST.S4, LONGEST.S4     \
	COMPARE(0, 8, 10)                       \
	COMPARE(1, 9, 11)                       \
	VORR  V10.B16, V8.B16, V8.B16           \
	VORR  V11.B16, V9.B16, V9.B16           \
	VUZP1 V1.H8, V0.H8, V0.H8               \
	VUZP1 V9.H8, V8.H8, V8.H8               \
	VUZP1 V8.B16, V0.B16, V0.B16            \
	VAND  LANE_BITS.B16, V0.B16, V0.B16     \
	VADDP V0.B16, V0.B16, V0.B16            \
	VADDP V0.B16, V0.B16, V0.B16            \
	VADDP V0.B16, V0.B16, V0.B16            \
	VMOV  V0.H[0], R2

// Appends an entry for the lanes that are set, with no branch to mispredict: an empty one is overwritten by the next.
#define MARK(set, list, length) \
	ANDS R17, set, R19          \
	ORR  R16, R19               \
	MOVW R19, (list)(length<<2) \
	CINC NE, length, length

#define MARK_BOTH \
	MARK(R2, R12, R14) \
	LSR $8, R2         \
	MARK(R2, R13, R15)

// func moveVectors(b *block, m *motion, speeds, next *float32) (positions uint32, longestMoveSquared float32)
TEXT ·moveVectors(SB), NOSPLIT, $0-40
	MOVD  b+0(FP), R0
	MOVD  m+8(FP), R1
	MOVD  block_count(R0), R3
	MOVD  block_x(R0), R4
	MOVD  block_y(R0), R5
	MOVD  block_dirX(R0), R6
	MOVD  block_dirY(R0), R7
	MOVD  speeds+16(FP), R8
	MOVBU motion_drifts(R1), R9
	MOVD  block_driftX(R0), R10
	MOVD  block_driftY(R0), R11
	MOVD  block_near(R0), R12
	MOVD  block_beyond(R0), R13
	MOVD  ZR, R14
	MOVD  ZR, R15
	MOVD  ZR, R16
	MOVD  $0xFF, R17

	VEOR POSITIONS.B16, POSITIONS.B16, POSITIONS.B16
	VEOR LONGEST.B16, LONGEST.B16, LONGEST.B16
	SPLAT(motion_limitX(R1), V16)
	SPLAT(motion_limitY(R1), V17)
	SPLAT(motion_playerX(R1), V18)
	SPLAT(motion_playerY(R1), V19)
	SPLAT(motion_reach(R1), V20)
	SPLAT_BITS(0x41100000, V21)
	SPLAT_BITS(const_mixFirst, V22)
	SPLAT_BITS(const_mixSecond, V23)
	SPLAT_BITS(const_mixThird, V24)
	SPLAT(motion_accelX(R1), V25)
	SPLAT(motion_accelY(R1), V26)
	SPLAT(motion_driftKeep(R1), V27)
	SPLAT_BITS(0x21800000, V31)
	MOVD $0x8040201008040201, R2
	VDUP R2, LANE_BITS.D2
	SUBS $8, R3
	BLE  last

loop:
	MOVE(steadyInLoop)
	JUDGE
	MARK_BOTH
	ADD  $0x800, R16
	SUBS $8, R3
	BGT  loop

last:
	// The spare lanes of the last vector move too, but count for nothing. R17 keeps the bits of the live ones.
	NEG   R3, R3
	LSR   R3, R17
	VDUP  R17, V12.S4
	VMOVQ $0x0000000200000001, $0x0000000800000004, V29
	VSHL  $4, V29.S4, V30.S4
	VCMTST V12.S4, V29.S4, V29.S4
	VCMTST V12.S4, V30.S4, V30.S4
	MOVE(steadyAtLast)
	VAND  V29.B16, V0.B16, V0.B16
	VAND  V30.B16, V1.B16, V1.B16
	VAND  V29.B16, V2.B16, V2.B16
	VAND  V30.B16, V3.B16, V3.B16
	JUDGE
	MARK_BOTH

	MOVD  R14, (block_near+8)(R0)
	MOVD  R15, (block_beyond+8)(R0)
	VADDV POSITIONS.S4, V0
	VMOV  V0.S[0], R2
	MOVW  R2, positions+32(FP)
	LARGEST_LANE(15, 0)
	FMOVS F0, longestMoveSquared+36(FP)
	RET

// func fetchRecords(records []record, list marks)
TEXT ·fetchRecords(SB), NOSPLIT, $0-48
	MOVD records_base+0(FP), R0
	MOVD list_base+24(FP), R1
	MOVD list_len+32(FP), R2
	MOVD $record__size, R5
	B    next

loop:
	MOVWU (R1)(R2<<2), R3
	AND   $0xFF, R3, R6

lane:
	RBITW R6, R4
	CLZW  R4, R4
	ADD   R3>>const_lanes, R4, R4
	MADD  R5, R0, R4, R4
	PRFM  (R4), PLDL1KEEP
	SUB   $1, R6, R4
	ANDS  R4, R6
	BNE   lane

next:
	SUBS $1, R2
	BGE  loop
	RET
