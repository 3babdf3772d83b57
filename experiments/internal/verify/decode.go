package verify

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/svmlab/svmlab/experiments/internal/result"
)

// laterFormat is the format of a result that a later release wrote.
type laterFormat float64

func (f laterFormat) Error() string {
	return fmt.Sprintf("has format %g, and this svmlab knows only format %d; upgrade svmlab", float64(f), result.Format)
}

// withoutBOM drops the byte order mark that some editors add on saving.
func withoutBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\ufeff")) }

func decodeResult(data []byte) (any, error) {
	var record map[string]any
	if err := json.Unmarshal(withoutBOM(data), &record); err != nil {
		return nil, err
	}
	format, _ := record["format"].(float64)
	switch {
	case format > result.Format:
		return nil, laterFormat(format)
	case format != result.Format || record["status"] == nil:
		return nil, errors.New("it lacks the format or the status of a result")
	}
	return record, nil
}

// decodeTable returns a record for each row of a CSV table, so that columns are matched by name.
func decodeTable(data []byte) (any, error) {
	rows, err := csv.NewReader(bytes.NewReader(withoutBOM(data))).ReadAll()
	if err != nil || len(rows) == 0 {
		return nil, cmp.Or(err, errors.New("it is empty"))
	}
	records := make([]any, len(rows)-1)
	for i, row := range rows[1:] {
		record := map[string]any{}
		for j, text := range row {
			record[rows[0][j]] = text
			if x, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(x) <= math.MaxFloat64 {
				record[rows[0][j]] = x
			}
		}
		records[i] = record
	}
	return records, nil
}
