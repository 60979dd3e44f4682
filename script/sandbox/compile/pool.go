package compile

import (
	"math"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

const (
	maxGlobals   = 2000
	maxConstants = 250_000
)

// pool holds a function's constants. Operands and names of globals need low indices, so they come first.
type pool struct {
	near, far constants
	// loads are the instructions that refer to far, whose indices move when the two are joined.
	loads []int
}

type constants struct {
	values []lua.LValue
	index  map[lua.LValue]int
}

// negativeZero is the key of -0, which as a number would be found under 0.
var negativeZero = &lua.LUserData{}

func keyOf(value lua.LValue) lua.LValue {
	if n, ok := value.(lua.LNumber); ok && n == 0 && math.Signbit(float64(n)) {
		return negativeZero
	}
	return value
}

// add gives the value's index, or false if that would reach the limit.
func (c *constants) add(value lua.LValue, limit int) (int, bool) {
	if index, ok := c.index[keyOf(value)]; ok {
		return index, index < limit
	}
	if len(c.values) >= limit {
		return 0, false
	}
	if c.index == nil {
		c.index = map[lua.LValue]int{}
	}
	c.index[keyOf(value)] = len(c.values)
	c.values = append(c.values, value)
	return len(c.values) - 1, true
}

func (f *function) load(register int, value lua.LValue) {
	switch value {
	case lua.LNil:
		f.emit(lua.OP_LOADNIL, register, register, 0)
	case lua.LTrue, lua.LFalse:
		f.emit(lua.OP_LOADBOOL, register, bit(value == lua.LTrue), 0)
	default:
		index, ok := f.pool.far.add(value, maxConstants)
		if !ok {
			f.fail("a function has more than the limit of %d constants", maxConstants)
		}
		f.pool.loads = append(f.pool.loads, f.emit(lua.OP_LOADK, register, index, 0))
	}
}

// constantOperand gives an operand for a value, through a new register once the operands have run out.
func (f *function) constantOperand(value lua.LValue) int {
	if index, ok := f.pool.near.add(value, ConstantBit); ok {
		return index | ConstantBit
	}
	f.load(f.free, value)
	return f.reserve(1)
}

func (f *function) globalIndex(name string) int {
	index, ok := f.pool.near.add(lua.LString(name), ConstantBit+maxGlobals)
	if !ok {
		f.fail("a function uses more than the limit of %d globals", maxGlobals)
	}
	return index
}

// finish builds the prototype. The interpreter reads names from a private copy of the constants that only lua.Compile
// fills in, so the prototype starts as that of a stub with the same strings at the same indices.
func (f *function) finish() *lua.FunctionProto {
	stub := make([]ast.Stmt, len(f.pool.near.values))
	for i, value := range f.pool.near.values {
		var literal ast.Expr = &ast.NumberExpr{Value: lua.LNumber(i).String()}
		if text, ok := value.(lua.LString); ok {
			literal = &ast.StringExpr{Value: string(text)}
		}
		stub[i] = &ast.ReturnStmt{Exprs: []ast.Expr{literal}}
	}
	proto, err := lua.Compile(stub, f.path)
	if err != nil {
		f.fail("%v", err)
	}
	for _, pc := range f.pool.loads {
		f.proto.Code[pc] += uint32(len(f.pool.near.values))
	}
	own, notes := &f.proto, f.notes
	proto.Constants = append(append(f.pool.near.values, f.pool.far.values...), &notes)
	proto.Code, proto.DbgSourcePositions, proto.FunctionPrototypes = own.Code, own.DbgSourcePositions, own.FunctionPrototypes
	proto.LineDefined, proto.LastLineDefined = own.LineDefined, own.LastLineDefined
	proto.NumParameters, proto.IsVarArg = own.NumParameters, own.IsVarArg
	proto.NumUpvalues, proto.NumUsedRegisters = own.NumUpvalues, own.NumUsedRegisters
	proto.DbgLocals, proto.DbgCalls, proto.DbgUpvalues = nil, nil, own.DbgUpvalues
	return proto
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
