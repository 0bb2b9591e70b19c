package skill_test

import (
	"fmt"

	"github.com/pillion-browser/pillion/host/skill"
)

func Example() {
	root := skill.Root{Dir: "testdata/packs", Source: skill.User}
	matcher := skill.NewMatcher(skill.List(root))

	for _, hint := range matcher.Hints([]string{"https://books.example.com/cart"}) {
		fmt.Println(hint.Name+":", hint.Description)
	}
	for _, match := range matcher.MatchText("Find three books on bees") {
		if folder, ok := skill.Find(match.Name, root); ok {
			body, err := folder.Body()
			if err != nil {
				fmt.Println(err)
			}
			fmt.Print(body)
		}
	}
	// Output:
	// bookshop: Read before searching the bookshop.
	// Search at /search?q=TITLE.
}
