// Package classify has pure functions that classify a label, and decide whether a value is sensitive.
package classify

import "github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/rules"

// Kind is the type of value that a label announces.
type Kind uint8

// The kinds. Credentials come before KindPIN, and personal data after it.
const (
	KindNone Kind = iota
	KindPassword
	KindSeedPhrase
	KindURLPassword
	KindSecret
	KindPrivateKey
	// KindSignature is a credential only as a parameter of a URL.
	KindSignature
	KindAuthorization
	KindCookie
	KindConfigured
	KindPIN
	KindPhone
	KindCard
	KindBankAccount
	KindNationalID
	KindEmail
	KindPersonName
	KindStreetAddress
	KindBirthDate
)

// kindDefinitions has each kind's name in the rule files, and the rule that redacts it.
var kindDefinitions = [...]struct{ name, rule string }{
	KindPassword:      {"password", rules.Password},
	KindSeedPhrase:    {"seed_phrase", rules.Password},
	KindURLPassword:   {"url_password", rules.URLPassword},
	KindSecret:        {"secret", rules.Secret},
	KindPrivateKey:    {"private_key", rules.PrivateKey},
	KindSignature:     {"signature", rules.URLSignature},
	KindAuthorization: {"authorization", rules.Authorization},
	KindCookie:        {"cookie", rules.Cookie},
	KindConfigured:    {"configured", rules.Key},
	KindPIN:           {"pin", rules.Password},
	KindPhone:         {"phone", rules.Phone},
	KindCard:          {"card", rules.Card},
	KindBankAccount:   {"bank_account", rules.BankAccount},
	KindNationalID:    {"national_id", rules.NationalID},
	KindEmail:         {"email", rules.Email},
	KindPersonName:    {"person_name", rules.PersonName},
	KindStreetAddress: {"street_address", rules.StreetAddress},
	KindBirthDate:     {"birth_date", rules.DateOfBirth},
}

// GetRule returns the name of the rule that redacts values of this kind.
func (k Kind) GetRule() string { return kindDefinitions[k].rule }

// IsCredential reports whether values of this kind are credentials of no fixed format.
func (k Kind) IsCredential() bool { return k != KindNone && k < KindPIN }

// Confidence is how certain a label is. The lower it is, the more evidence the value must give.
type Confidence uint8

// The confidence levels.
const (
	ConfidenceMinimal Confidence = iota
	ConfidenceLow
	ConfidenceMedium
	ConfidenceHigh
)

// Role is the function of a key in its record.
type Role uint8

// The roles.
const (
	RoleNone Role = iota
	// RoleName holds the label of the RoleValue field beside it.
	RoleName
	RoleValue
	// RoleColumns holds the column names of the rows beside it.
	RoleColumns
	// RoleKind is a Kubernetes object's kind, and RoleKeyType a JSON Web Key's kty.
	RoleKind
	RoleKeyType
	// RoleCredentials can hold a pair of a user name and a password.
	RoleCredentials
)

// Label is the classification of a key by its words.
type Label struct {
	Kind       Kind
	Confidence Confidence
	Role       Role
	// IsIdentifier is true if digits under this label are an ID, even if they pass a card's checksum.
	IsIdentifier bool
	// ValueOffset is the number of leading bytes that are not part of the value, such as the -p of -pSECRET.
	ValueOffset uint8
}

// Labels that a value gets from its position.
var (
	Password    = Label{Kind: KindPassword, Confidence: ConfidenceHigh}
	URLPassword = Label{Kind: KindURLPassword, Confidence: ConfidenceHigh}
	WeakSecret  = Label{Kind: KindSecret, Confidence: ConfidenceLow}
	// SecretData is the label of an entry of a Kubernetes Secret.
	SecretData = Label{Kind: KindSecret, Confidence: ConfidenceHigh}
	PrivateKey = Label{Kind: KindPrivateKey, Confidence: ConfidenceHigh}
)

// IsSensitive reports whether a value can be sensitive because of this label.
func (l Label) IsSensitive() bool { return l.Kind != KindNone && l.Kind != KindSignature }

// LimitConfidence returns the label with a confidence of at most limit. A configured key is always certain.
func (l Label) LimitConfidence(limit Confidence) Label {
	if l.Kind != KindConfigured {
		l.Confidence = min(l.Confidence, limit)
	}
	return l
}

// IndicatesPerson reports whether a record with this label describes a person.
func (l Label) IndicatesPerson() bool {
	return l.Kind > KindPIN && l.Kind != KindCard && l.Confidence == ConfidenceHigh
}

// IsAmbiguousPersonal reports whether the label, like "name", is personal only in a record about a person.
func (l Label) IsAmbiguousPersonal() bool {
	return (l.Kind == KindPersonName || l.Kind == KindStreetAddress) && l.Confidence < ConfidenceMedium
}

// InPersonalRecord returns the label as it applies in a record about a person.
func (l Label) InPersonalRecord() Label {
	if l.IsAmbiguousPersonal() && l.Confidence == ConfidenceLow {
		l.Confidence = ConfidenceMedium
	}
	return l
}

var (
	valueMembers   = rules.GetWords("value_members")
	nameMembers    = rules.GetWords("name_members")
	addressMembers = rules.GetWords("address_members")
	birthMembers   = rules.GetWords("birth_members")
)

// LabelMember returns the label of a member of an object that is under l. own is the label of the member's key.
func (l Label) LabelMember(key string, own Label) Label {
	switch {
	case l.Kind == KindConfigured:
		return l
	case !l.IsSensitive():
		return own
	case own.IsSensitive() && (own.Confidence > ConfidenceMinimal || !l.Kind.IsCredential()):
		if l.Kind == KindPersonName {
			return own.InPersonalRecord()
		}
		return own
	}
	var words splitLabel
	words.load(key)
	last := words.count - 1
	if last > 0 && words.isNumber(last) {
		last--
	}
	switch {
	case l.Kind == KindPersonName && words.count == 1 && words.isIn(last, nameMembers),
		l.Kind == KindStreetAddress && words.isIn(last, addressMembers):
		return Label{Kind: l.Kind, Confidence: ConfidenceHigh}
	case words.isIn(last, valueMembers), last == 0 && words.isNumber(last),
		l.Kind == KindBirthDate && words.isIn(last, birthMembers):
		return l
	case !l.Kind.IsCredential() || l.Confidence < ConfidenceMedium || words.isIn(last, metadataWords):
		return own
	}
	return WeakSecret
}
