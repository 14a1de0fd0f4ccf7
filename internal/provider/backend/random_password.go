package backend

import (
	"cmp"
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"golang.org/x/crypto/bcrypt"
)

const (
	defaultSpecial = "!@#$%&*()-_=+[]{}<>:?"
	bcryptMaxBytes = 72
)

func randomPassword() resourceType {
	option := func(typ schema.ValueType, description string) *schema.Schema {
		return &schema.Schema{Type: typ, Optional: true, Computed: true, ForceNew: true, Description: description}
	}
	secret := func(description string) *schema.Schema {
		return &schema.Schema{Type: schema.TypeString, Computed: true, Sensitive: true, Description: description}
	}
	return resourceType{
		name:        "random_password",
		description: "A random password, published only in the connection secret.",
		sensitive:   true,
		schema: map[string]*schema.Schema{
			"length": {
				Type: schema.TypeInt, Required: true, ForceNew: true,
				Description: "How many characters to draw, from 1 to 4096, and at least the sum of the minimums.",
			},
			"override_special": {
				Type: schema.TypeString, Optional: true, ForceNew: true,
				Description: "The special characters to use in place of the usual ones.",
			},
			"keepers":     fixedMap("Arbitrary strings that cannot change after creation."),
			"upper":       option(schema.TypeBool, "Whether to use upper-case letters. The default is true."),
			"lower":       option(schema.TypeBool, "Whether to use lower-case letters. The default is true."),
			"numeric":     option(schema.TypeBool, "Whether to use digits. The default is true."),
			"number":      option(schema.TypeBool, "An older name for numeric."),
			"special":     option(schema.TypeBool, "Whether to use special characters. The default is true."),
			"min_upper":   option(schema.TypeInt, "The least number of upper-case letters."),
			"min_lower":   option(schema.TypeInt, "The least number of lower-case letters."),
			"min_numeric": option(schema.TypeInt, "The least number of digits."),
			"min_special": option(schema.TypeInt, "The least number of special characters."),
			"id":          output("An opaque key, which says nothing of the password."),
			"result":      secret("The password."),
			"bcrypt_hash": secret("A bcrypt hash of the password's first 72 bytes."),
		},
		generate: generatePassword,
	}
}

// A class is a kind of character that a password may or must hold.
type class struct {
	name  string
	chars []rune
	used  bool
	least int
}

func passwordClasses(d *schema.ResourceData) ([]class, error) {
	classes := []class{
		{name: "upper", chars: []rune("ABCDEFGHIJKLMNOPQRSTUVWXYZ")},
		{name: "lower", chars: []rune("abcdefghijklmnopqrstuvwxyz")},
		{name: "numeric", chars: []rune("0123456789")},
		{name: "special", chars: []rune(cmp.Or(stringAttr(d, "override_special"), defaultSpecial))},
	}
	for i := range classes {
		c := &classes[i]
		used, isSet := boolAttr(d, c.name)
		if number, ok := boolAttr(d, "number"); ok && c.name == "numeric" {
			if isSet && used != number {
				return nil, errors.New("number and numeric differ: set numeric alone")
			}
			used, isSet = number, true
		}
		c.used, c.least = used || !isSet, intAttr(d, "min_"+c.name)
		if c.least < 0 || c.least > maxLength {
			return nil, fmt.Errorf("the minimum of %s characters must be from 0 to %d, not %d", c.name, maxLength, c.least)
		}
	}
	return classes, nil
}

func generatePassword(d *schema.ResourceData) (record, error) {
	classes, err := passwordClasses(d)
	if err != nil {
		return nil, err
	}
	password, err := drawPassword(intAttr(d, "length"), classes)
	if err != nil {
		return nil, err
	}
	hash, err := bcrypt.GenerateFromPassword([]byte(password[:min(len(password), bcryptMaxBytes)]), bcrypt.DefaultCost)
	if err != nil {
		return nil, fmt.Errorf("cannot hash the password: %w", err)
	}
	r := record{"id": strings.ToLower(cryptorand.Text()), "result": password, "bcrypt_hash": string(hash)}
	for _, c := range classes {
		r[c.name] = strconv.FormatBool(c.used)
	}
	r["number"] = r["numeric"]
	return r, nil
}

func drawPassword(length int, classes []class) (string, error) {
	if length < 1 || length > maxLength {
		return "", fmt.Errorf("length must be from 1 to %d, not %d", maxLength, length)
	}
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // It never fails.
	random := rand.New(rand.NewChaCha8(seed))

	var pool, password []rune
	for _, c := range classes {
		if c.used {
			pool = append(pool, c.chars...)
		}
		for range c.least {
			password = append(password, c.chars[random.IntN(len(c.chars))])
		}
	}
	if len(password) > length {
		return "", fmt.Errorf("length is %d, but minUpper, minLower, minNumeric and minSpecial add up to %d",
			length, len(password))
	}
	if len(pool) == 0 {
		return "", errors.New("one of upper, lower, numeric and special must be true")
	}
	for len(password) < length {
		password = append(password, pool[random.IntN(len(pool))])
	}
	random.Shuffle(length, func(i, j int) { password[i], password[j] = password[j], password[i] })
	return string(password), nil
}
