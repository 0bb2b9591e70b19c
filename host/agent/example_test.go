package agent_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pillion-browser/pillion/host/agent"
)

func ExampleRunTask() {
	result, err := agent.RunTask(context.Background(), "export the Zhihu hot list to Excel", agent.Options{
		Model:    "your-model",
		BaseURL:  "http://localhost:11434/v1",
		Limits:   agent.Limits{Steps: 20},
		Progress: func(line string) { log.Println(line) },
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Answer, result.Files)
}
