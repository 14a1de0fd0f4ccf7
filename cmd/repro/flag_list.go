package main

import (
	"context"
	"encoding/json"

	"github.com/alecthomas/kingpin/v2"
)

// flagsCommand prints the flags of each command, from which hack/catalogue writes the reference.
func flagsCommand(app *kingpin.Application) command {
	app.Command("flags", "Print each command's flags as JSON.").Hidden()
	type flag struct{ Command, Usage, Help string }
	return func(context.Context) (int, error) {
		var flags []flag
		for _, c := range app.Model().Commands {
			for _, f := range c.Flags {
				if c.Hidden || f.Hidden {
					continue
				}
				usage := "--" + f.Name
				if !f.IsBoolFlag() {
					usage += "=" + f.FormatPlaceHolder()
				}
				if f.Short != 0 {
					usage += ", -" + string(f.Short)
				}
				flags = append(flags, flag{Command: c.Name, Usage: usage, Help: f.HelpWithEnvar()})
			}
		}
		return 0, json.NewEncoder(stdout).Encode(flags)
	}
}
