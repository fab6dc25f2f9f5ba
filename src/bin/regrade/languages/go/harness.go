// Makes the calls that call/wire.rs describes, by reflection.
// It shares a package with the solution, so its names keep out of the way.
package main

import (
	regradeBufio "bufio"
	regradeOs "os"
	regradeReflect "reflect"
	regradeStrconv "strconv"
	regradeStrings "strings"
	regradeUnsafe "unsafe"
)

type regradeValue = regradeReflect.Value

// A function, constructor or method, from its row of the plan in call/binding.rs.
type regradeRoutine struct {
	items []string
	slots []int
	// To reflection, a byte or a rune is a number.
	returnsText bool
}

func regradeFunction() interface{} { return @@function@@ }

var regradeMethods = []interface{}{@@methods@@}

var regradeInput = regradeBufio.NewScanner(regradeOs.Stdin)

// Whatever the solution prints is a remark, not its answer.
var regradeOutput = func() *regradeBufio.Writer {
	answers := regradeOs.Stdout
	regradeOs.Stdout = regradeOs.Stderr
	return regradeBufio.NewWriter(answers)
}()

func main() {
	regradeInput.Buffer(nil, 1<<30)
	regradeInput.Split(regradeSplit)
	routines := regradeRoutines()
	calls := regradeCount()
	reports := regradeCount() == 1
	for ; calls > 0; calls-- {
		items, results := routines[0].call(regradeFunction())
		regradeOutput.WriteByte('[')
		if len(regradeMethods) > 0 {
			regradeRunCase(results[0], routines[1:])
		} else {
			routines[0].show(results)
			for i := 0; reports && i < len(items); i++ {
				regradeOutput.WriteByte(',')
				regradeShow(items[i], routines[0].isText(i))
			}
		}
		regradeOutput.WriteString("]\n")
		regradeOutput.Flush()
	}
}

func regradeRoutines() (routines []regradeRoutine) {
	returnsText := []bool{@@texts@@}
	for at, row := range regradeStrings.Split("@@plan@@", ";") {
		parts := regradeStrings.Split(row, "|")
		routine := regradeRoutine{items: regradeStrings.Fields(parts[1]), returnsText: returnsText[at]}
		for _, word := range regradeStrings.Fields(parts[2]) {
			slot, _ := regradeStrconv.Atoi(word)
			routine.slots = append(routine.slots, slot)
		}
		routines = append(routines, routine)
	}
	return
}

func regradeRunCase(object regradeValue, methods []regradeRoutine) {
	if object.Kind() != regradeReflect.Ptr {
		pointer := regradeReflect.New(object.Type())
		pointer.Elem().Set(object)
		object = pointer
	}
	regradeOutput.WriteString("[null")
	for left := regradeCount(); left > 0; left-- {
		at := regradeCount()
		_, results := methods[at].call(regradeMethods[at], object)
		regradeOutput.WriteByte(',')
		methods[at].show(results)
	}
	regradeOutput.WriteByte(']')
}

func (routine regradeRoutine) isText(item int) bool {
	conversion := routine.items[item][2:]
	return conversion == "text" || conversion == "characters"
}

// Reads the items and calls the target with them, after the receiver if there is one.
func (routine regradeRoutine) call(target interface{}, receiver ...regradeValue) (items, results []regradeValue) {
	function := regradeReflect.ValueOf(target)
	arguments := make([]regradeValue, len(routine.slots))
	for i := range arguments {
		arguments[i] = regradeReflect.New(function.Type().In(len(receiver) + i)).Elem()
	}
	for item, form := range routine.items {
		value := regradeReflect.ValueOf(new(int64)).Elem()
		for i, slot := range routine.slots {
			if slot == item {
				value = arguments[i]
			}
		}
		regradeFill(value, int(form[0]-'0'), regradeToken(), routine.isText(item))
		items = append(items, value)
	}
	for i, slot := range routine.slots {
		if slot < 0 {
			regradeFill(arguments[i], 0, regradeStrconv.Itoa(items[^slot].Len()), false)
		}
	}
	if function.Type().IsVariadic() {
		return items, function.CallSlice(append(receiver, arguments...))
	}
	return items, function.Call(append(receiver, arguments...))
}

// Several results are a list.
func (routine regradeRoutine) show(results []regradeValue) {
	switch len(results) {
	case 0:
		regradeOutput.WriteString("null")
	case 1:
		regradeShow(results[0], routine.returnsText)
	default:
		regradeShowList(len(results), func(i int) regradeValue { return results[i] }, routine.returnsText)
	}
}

// Only a space or a line feed ends a token.
func regradeSplit(data []byte, isAll bool) (int, []byte, error) {
	for at, c := range data {
		if c == ' ' || c == '\n' {
			return at + 1, data[:at], nil
		}
	}
	if isAll && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}

var regradeSpaces = regradeStrings.NewReplacer("\x01", " ", "\x02", "\n", "\x03", "\t", "\x04", "\r")

func regradeToken() string {
	for regradeInput.Scan() && len(regradeInput.Bytes()) == 0 {
	}
	text := regradeInput.Text()
	if regradeStrings.HasPrefix(text, "\"") {
		return regradeSpaces.Replace(text[1:])
	}
	return text
}

func regradeCount() int {
	count, _ := regradeStrconv.Atoi(regradeToken())
	return count
}

func regradeRefuse(why string) {
	regradeOs.Stderr.WriteString("regrade cannot make the call: " + why + "\n")
	regradeOs.Exit(1)
}

// Sets the value, whose first token is the text. At depth 0, a slice gets a string's characters.
func regradeFill(value regradeValue, depth int, text string, isText bool) {
	var problem error
	switch kind := value.Kind(); {
	case kind == regradeReflect.Ptr && regradeLinks(value.Type()) != nil:
		count, _ := regradeStrconv.Atoi(text)
		regradeReadNodes(value, count)
	case kind == regradeReflect.Slice && depth == 0 && regradeReflect.TypeOf(text).ConvertibleTo(value.Type()):
		value.Set(regradeReflect.ValueOf(text).Convert(value.Type()))
	case kind == regradeReflect.Slice || kind == regradeReflect.Array:
		regradeFillList(value, depth, text, isText)
	case depth > 0:
		regradeRefuse("the input holds a list, which does not fit the type " + value.Type().String())
	case kind == regradeReflect.String:
		value.SetString(text)
	case kind == regradeReflect.Bool:
		value.SetBool(text == "1" || regradeStrings.EqualFold(text, "true"))
	case isText && (kind == regradeReflect.Uint8 || kind == regradeReflect.Int32) && len([]rune(text)) == 1:
		value.Set(regradeReflect.ValueOf([]rune(text)[0]).Convert(value.Type()))
	case value.CanInt():
		var number int64
		number, problem = regradeStrconv.ParseInt(text, 10, value.Type().Bits())
		value.SetInt(number)
	case value.CanUint():
		var number uint64
		number, problem = regradeStrconv.ParseUint(text, 10, value.Type().Bits())
		value.SetUint(number)
	case value.CanFloat():
		var number float64
		number, problem = regradeStrconv.ParseFloat(text, value.Type().Bits())
		value.SetFloat(number)
	default:
		problem = regradeStrconv.ErrSyntax
	}
	if problem != nil {
		regradeRefuse("the input holds `" + text + "`, which does not fit the type " + value.Type().String())
	}
}

func regradeFillList(list regradeValue, depth int, text string, isText bool) {
	count, _ := regradeStrconv.Atoi(text)
	if depth == 0 {
		count = len(text)
	}
	if list.Kind() == regradeReflect.Slice {
		list.Set(regradeReflect.MakeSlice(list.Type(), count, count))
	} else if count != list.Len() {
		regradeRefuse("the input holds a list whose length does not fit the type " + list.Type().String())
	}
	for i := 0; i < count; i++ {
		if depth == 0 {
			regradeFill(list.Index(i), 0, text[i:i+1], true)
		} else {
			regradeFill(list.Index(i), depth-1, regradeToken(), isText)
		}
	}
}

func regradeShow(value regradeValue, isText bool) {
	switch kind := value.Kind(); {
	case isText && kind == regradeReflect.Uint8:
		regradeShowText(string(rune(value.Uint())))
	case isText && kind == regradeReflect.Int32:
		regradeShowText(string(rune(value.Int())))
	case value.CanInt():
		regradeOutput.WriteString(regradeStrconv.FormatInt(value.Int(), 10))
	case value.CanUint():
		regradeOutput.WriteString(regradeStrconv.FormatUint(value.Uint(), 10))
	case value.CanFloat():
		digits := regradeStrconv.FormatFloat(value.Float(), 'f', -1, value.Type().Bits())
		if !regradeStrings.ContainsAny(digits, ".IN") {
			digits += ".0"
		}
		regradeOutput.WriteString(regradeStrings.Replace(regradeStrings.TrimPrefix(digits, "+"), "Inf", "Infinity", 1))
	case kind == regradeReflect.Bool:
		regradeOutput.WriteString(regradeStrconv.FormatBool(value.Bool()))
	case kind == regradeReflect.String:
		regradeShowText(value.String())
	case kind == regradeReflect.Slice || kind == regradeReflect.Array:
		regradeShowList(value.Len(), value.Index, isText)
	case kind == regradeReflect.Ptr && regradeLinks(value.Type()) != nil:
		regradeShowNodes(value)
	case kind == regradeReflect.Invalid:
		regradeOutput.WriteString("null")
	case value.Type().String() == "*big.Int":
		regradeOutput.WriteString(value.Interface().(interface{ String() string }).String())
	case kind == regradeReflect.Ptr || kind == regradeReflect.Interface:
		regradeShow(value.Elem(), isText)
	default:
		regradeOutput.WriteString("<a " + kind.String() + ">")
	}
}

func regradeShowList(count int, item func(int) regradeValue, isText bool) {
	regradeOutput.WriteByte('[')
	for i := 0; i < count; i++ {
		if i > 0 {
			regradeOutput.WriteByte(',')
		}
		regradeShow(item(i), isText)
	}
	regradeOutput.WriteByte(']')
}

func regradeShowText(text string) {
	regradeOutput.WriteByte('"')
	for _, c := range text {
		if c < ' ' || c == '"' || c == '\\' {
			regradeOutput.WriteString("\\u" + regradeStrconv.FormatInt(0x10000+int64(c), 16)[1:])
		} else {
			regradeOutput.WriteRune(c)
		}
	}
	regradeOutput.WriteByte('"')
}

// The places of a ListNode's or a TreeNode's links, and nil for any other pointer. A list is a
// tree with one link.
func regradeLinks(pointer regradeReflect.Type) (links []int) {
	node := pointer.Elem()
	for i := 0; (node.Name() == "ListNode" || node.Name() == "TreeNode") && i < node.NumField(); i++ {
		switch regradeStrings.ToLower(node.Field(i).Name) {
		case "next", "left":
			links = append([]int{i}, links...)
		case "right":
			links = append(links, i)
		}
	}
	return
}

// The place of a node's value, which is the first field that is no link.
func regradeValueField(pointer regradeReflect.Type) (at int) {
	for at+1 < pointer.Elem().NumField() && pointer.Elem().Field(at).Type == pointer {
		at++
	}
	return
}

// A field that can be set, even if it is not exported.
func regradeField(node regradeValue, at int) regradeValue {
	field := node.Elem().Field(at)
	if field.CanSet() {
		return field
	}
	return regradeReflect.NewAt(field.Type(), regradeUnsafe.Pointer(field.UnsafeAddr())).Elem()
}

func regradeReadNodes(root regradeValue, count int) {
	links, value := regradeLinks(root.Type()), regradeValueField(root.Type())
	places := []regradeValue{root}
	for i := 0; i < count; i++ {
		if text := regradeToken(); text != "null" {
			places[i].Set(regradeReflect.New(root.Type().Elem()))
			regradeFill(regradeField(places[i], value), 0, text, false)
			for _, link := range links {
				places = append(places, regradeField(places[i], link))
			}
		}
	}
}

// Subtrees may be shared, so a node is compared only with one above it, as in Brent's method.
func regradeHasCycle(root regradeValue, links []int) bool {
	type step struct {
		node  regradeValue
		above uintptr
		depth int
	}
	for steps := []step{{root, 0, 1}}; len(steps) > 0; {
		last := steps[len(steps)-1]
		steps = steps[:len(steps)-1]
		if last.node.IsNil() {
			continue
		} else if last.node.Pointer() == last.above {
			return true
		} else if last.depth&(last.depth-1) == 0 {
			last.above = last.node.Pointer()
		}
		for _, link := range links {
			steps = append(steps, step{last.node.Elem().Field(link), last.above, last.depth + 1})
		}
	}
	return false
}

func regradeShowNodes(root regradeValue) {
	links, value := regradeLinks(root.Type()), regradeValueField(root.Type())
	if regradeHasCycle(root, links) {
		regradeOutput.WriteString([]string{"<a list with a cycle>", "<a tree with a cycle>"}[len(links)/2])
		return
	}
	order, count := []regradeValue{root}, 0
	for i := 0; i < len(order); i++ {
		node := order[i].Elem()
		if order[i] = node; node.IsValid() {
			order[i], count = node.Field(value), i+1
			for _, link := range links {
				order = append(order, node.Field(link))
			}
		}
	}
	regradeShowList(count, func(i int) regradeValue { return order[i] }, false)
}
