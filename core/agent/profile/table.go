package profile

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
)

// ListRule says what Merge does with a list that both tables have.
type ListRule func(earlier, later []any) []any

// ReplaceLists keeps only the later list.
func ReplaceLists(_, later []any) []any { return later }

// ExtendLists appends the items that the earlier list does not have yet.
func ExtendLists(earlier, later []any) []any {
	for _, item := range later {
		if !slices.ContainsFunc(earlier, func(other any) bool { return reflect.DeepEqual(other, item) }) {
			earlier = append(earlier, item)
		}
	}
	return earlier
}

// Merge lays more over base, table by table. Afterwards base shares values with more.
func Merge(base, more Table, lists ListRule) {
	for key, value := range more {
		earlierTable, wasTable := base[key].(Table)
		earlierList, wasList := base[key].([]any)
		laterTable, isTable := value.(Table)
		laterList, isList := value.([]any)
		switch {
		case wasTable && isTable:
			Merge(earlierTable, laterTable, lists)
		case wasList && isList:
			base[key] = lists(earlierList, laterList)
		default:
			base[key] = value
		}
	}
}

// DecodeJSON is like json.Unmarshal, but keeps each number's digits.
func DecodeJSON(content []byte, into any) error {
	// A decoder alone would ignore whatever follows the first value.
	if err := json.Unmarshal(content, new(json.RawMessage)); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.UseNumber()
	return decoder.Decode(into)
}
