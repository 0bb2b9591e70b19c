package artifact

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
)

func cell(row []any, index int) any {
	if index == absent || index >= len(row) {
		return nil
	}
	return row[index]
}

// Identity spells a cell so that equal ones are spelt alike: 5, 5.0 and "5",
// or null and blank text. Long integers keep every digit.
func Identity(cell any) string {
	switch cell := cell.(type) {
	case nil:
		return ""
	case string:
		return strings.TrimSpace(cell)
	case json.Number:
		return plainDecimal(string(cell))
	}
	return fmt.Sprint(cell)
}

// sameCell also equates 19.9 and "19.90", as two rungs may give one price. As two texts they differ, as versions do.
func sameCell(a, b any) bool {
	first, second := Identity(a), Identity(b)
	if first == second {
		return true
	}
	_, firstIsNumber := a.(json.Number)
	_, secondIsNumber := b.(json.Number)
	return firstIsNumber != secondIsNumber && strings.Contains(first+second, ".") &&
		trimFraction(first) == trimFraction(second)
}

func trimFraction(number string) string {
	if !strings.Contains(number, ".") || strings.ContainsAny(number, "eE") {
		return number
	}
	return strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
}

// plainDecimal writes out an exponent, unless that would make the number huge.
func plainDecimal(number string) string {
	const longestExponent = len("e+99")
	if at := strings.IndexAny(number, "eE"); at >= 0 && len(number)-at <= longestExponent && at < 100 {
		if exact, ok := new(big.Rat).SetString(number); ok {
			digits, _ := exact.FloatPrec()
			return exact.FloatString(digits)
		}
	}
	return trimFraction(number)
}
