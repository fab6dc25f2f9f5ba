// Reads arguments, calls a function, and prints the result as contest text.
// It shares a package with the solution, so its names keep out of the way.
package main

import (
	regradeBufio "bufio"
	regradeFmt "fmt"
	regradeOs "os"
	regradeReflect "reflect"
	regradeStrconv "strconv"
	regradeStrings "strings"
)

var regradeDepths = []int{@@depths@@}

// For each parameter, an item of the input, or the complement of the item whose length it is.
var regradeSlots = []int{@@slots@@}

// Whatever the function prints is a remark, not its answer.
var regradeOutput = regradeBufio.NewWriter(regradeOs.Stdout)
var regradeInput = regradeBufio.NewScanner(regradeOs.Stdin)

func regradeToken() string {
	regradeInput.Scan()
	return regradeStrings.ReplaceAll(regradeStrings.TrimPrefix(regradeInput.Text(), "\""), "\x01", " ")
}

// At depth 0, a slice gets the characters of a string.
func regradeFill(value regradeReflect.Value, depth int, text string, isText bool) {
	switch kind := value.Kind(); {
	case kind == regradeReflect.Slice || kind == regradeReflect.Array:
		count, _ := regradeStrconv.Atoi(text)
		if depth == 0 {
			count = len(text)
		}
		if kind == regradeReflect.Slice {
			value.Set(regradeReflect.MakeSlice(value.Type(), count, count))
		}
		for i := 0; i < count; i++ {
			if depth == 0 {
				regradeFill(value.Index(i), 0, text[i:i+1], true)
			} else {
				regradeRead(value.Index(i), depth-1)
			}
		}
	case kind == regradeReflect.String:
		value.SetString(text)
	case kind == regradeReflect.Bool:
		value.SetBool(text == "1" || regradeStrings.EqualFold(text, "true"))
	case kind == regradeReflect.Uint8 || isText:
		value.Set(regradeReflect.ValueOf([]rune(text)[0]).Convert(value.Type()))
	case value.CanInt():
		number, _ := regradeStrconv.ParseInt(text, 10, 64)
		value.SetInt(number)
	default:
		regradeFmt.Sscan(text, value.Addr().Interface())
	}
}

func regradeRead(value regradeReflect.Value, depth int) {
	text := regradeToken()
	regradeFill(value, depth, text, regradeInput.Bytes()[0] == '"')
}

func regradeIsList(value regradeReflect.Value) bool {
	return value.Kind() == regradeReflect.Slice || value.Kind() == regradeReflect.Array
}

func regradeShow(value regradeReflect.Value) {
	switch {
	case regradeIsList(value):
		for i := 0; i < value.Len(); i++ {
			if i > 0 && regradeIsList(value.Index(i)) {
				regradeOutput.WriteByte('\n')
			} else if i > 0 {
				regradeOutput.WriteByte(' ')
			}
			regradeShow(value.Index(i))
		}
	case value.Kind() == regradeReflect.Uint8:
		regradeOutput.WriteByte(byte(value.Uint()))
	case value.CanFloat():
		regradeOutput.WriteString(regradeStrconv.FormatFloat(value.Float(), 'f', -1, value.Type().Bits()))
	default:
		regradeFmt.Fprint(regradeOutput, value.Interface())
	}
}

func main() {
	regradeOs.Stdout = regradeOs.Stderr
	regradeInput.Buffer(nil, 1<<30)
	regradeInput.Split(regradeBufio.ScanWords)
	regradeCall(regradeReflect.ValueOf(@@name@@))
	regradeOutput.WriteByte('\n')
	regradeOutput.Flush()
}

func regradeCall(function regradeReflect.Value) {
	arguments := make([]regradeReflect.Value, len(regradeSlots))
	for i := range arguments {
		arguments[i] = regradeReflect.New(function.Type().In(i)).Elem()
	}
	items := make([]regradeReflect.Value, len(regradeDepths))
	for item, depth := range regradeDepths {
		items[item] = regradeReflect.ValueOf(new(string)).Elem()
		for i, slot := range regradeSlots {
			if slot == item {
				items[item] = arguments[i]
			}
		}
		regradeRead(items[item], depth)
	}
	var lists []regradeReflect.Value
	for i, slot := range regradeSlots {
		if slot < 0 {
			regradeFill(arguments[i], 0, regradeStrconv.Itoa(items[^slot].Len()), false)
		} else if regradeIsList(arguments[i]) {
			lists = append(lists, arguments[i])
		}
	}
	call := function.Call
	if function.Type().IsVariadic() {
		call = function.CallSlice
	}
	results := call(arguments)
	if len(results) == 0 && len(lists) > 0 {
		results = lists[:1]
	}
	for i, result := range results {
		if i > 0 {
			regradeOutput.WriteByte(' ')
		}
		regradeShow(result)
	}
}
