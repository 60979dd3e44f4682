package compile

// Instruction is one word of gopher-lua's bytecode.
type Instruction uint32

const (
	// ConstantBit marks an operand as an index into the constants.
	ConstantBit = 1 << 8
	maxBx       = 1<<18 - 1
	maxJump     = maxBx >> 1
	maxOperand  = 1<<9 - 1
)

// Op is one of gopher-lua's OP_ constants.
func (i Instruction) Op() int { return int(i >> 26) }

// A is the first operand.
func (i Instruction) A() int { return int(i>>18) & 0xff }

// B is the second operand.
func (i Instruction) B() int { return int(i) & maxOperand }

// C is the third operand.
func (i Instruction) C() int { return int(i>>9) & maxOperand }

// Bx is B and C as one wide operand.
func (i Instruction) Bx() int { return int(i) & maxBx }

// Jump is how far a jump goes, from the next instruction.
func (i Instruction) Jump() int { return i.Bx() - maxJump }

// encode takes a wide operand as b, with c zero.
func encode(op, a, b, c int) uint32 { return uint32(op<<26 | a<<18 | c<<9 | b) }
