package detect

import (
	"strconv"
	"strings"

	"github.com/otelcol-genai/otelcol-genai/processor/genaiprocessor/internal/redact/lex"
)

func isValidLuhn(number []byte) bool {
	sum := 0
	for i, b := range number {
		digit := int(b-'0') << ((len(number) - 1 - i) % 2)
		sum += digit/10 + digit%10
	}
	return sum%10 == 0
}

// issuers are the ranges of a card's first four digits, with the lengths that each issues.
var issuers = []struct{ low, high, minLength, maxLength int }{
	{4000, 4999, 16, 19}, // Visa
	{5000, 5899, 16, 16}, // Mastercard, Maestro, Elo
	{2200, 2204, 16, 19}, // Mir
	{2221, 2720, 16, 16}, // Mastercard
	{3400, 3499, 15, 15}, // American Express
	{3700, 3799, 15, 15}, // American Express
	{3000, 3059, 14, 14}, // Diners Club
	{3600, 3699, 14, 14}, // Diners Club
	{3800, 3999, 14, 14}, // Diners Club
	{3528, 3589, 16, 19}, // JCB
	{6000, 6799, 16, 19}, // Discover, UnionPay, RuPay, Hipercard, Maestro
}

func hasIssuer(card []byte) bool {
	prefix := parseDecimal(card[:4])
	for _, issuer := range issuers {
		if prefix >= issuer.low && prefix <= issuer.high && len(card) >= issuer.minLength &&
			len(card) <= issuer.maxLength {
			return true
		}
	}
	return false
}

func parseDecimal(number []byte) int {
	value := 0
	for _, b := range number {
		value = value*10 + int(b-'0')
	}
	return value
}

func computeWeightedSum(number []byte, weights ...int) int {
	sum := 0
	for i, weight := range weights {
		sum += int(number[i]-'0') * weight
	}
	return sum
}

func isValidMonthAndDay(date []byte) bool {
	month, day := parseDecimal(date[:2]), parseDecimal(date[2:4])
	return month >= 1 && month <= 12 && day >= 1 && day <= 31
}

// isValidSSN excludes the ranges that are never issued, since an SSN has no checksum.
func isValidSSN(d []byte) bool {
	area := parseDecimal(d[:3])
	return area != 0 && area != 666 && area < 900 && parseDecimal(d[3:5]) != 0 && parseDecimal(d[5:]) != 0
}

func isValidNorthAmerican(d []byte) bool { return d[0] >= '2' && d[1] != '9' && d[3] >= '2' }

// hasBrazilianCheckDigit checks the mod 11 digit at position, with weights that wrap after top.
func hasBrazilianCheckDigit(d []byte, position, top int) bool {
	sum := 0
	for i := range position {
		sum += int(d[position-1-i]-'0') * (2 + i%(top-1))
	}
	return int(d[position]-'0') == sum*10%11%10
}

func isValidCPF(d []byte) bool {
	return strings.Trim(string(d), string(d[:1])) != "" && hasBrazilianCheckDigit(d, 9, 11) &&
		hasBrazilianCheckDigit(d, 10, 11)
}

func isValidCNPJ(d []byte) bool {
	return parseDecimal(d[:8]) != 0 && hasBrazilianCheckDigit(d, 12, 9) && hasBrazilianCheckDigit(d, 13, 9)
}

func isValidKoreanRRN(d []byte) bool {
	return isValidMonthAndDay(d[2:]) && d[6] >= '1' && d[6] <= '8' &&
		int(d[12]-'0') == (11-computeWeightedSum(d, 2, 3, 4, 5, 6, 7, 8, 9, 2, 3, 4, 5)%11)%10
}

func isValidChineseID(d []byte) bool {
	year := parseDecimal(d[6:10])
	return d[0] >= '1' && d[0] <= '8' && year >= 1900 && year < 2100 && isValidMonthAndDay(d[10:]) &&
		d[17] == "10X98765432"[computeWeightedSum(d, 7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2)%11]
}

func isValidSwissAHV(d []byte) bool {
	return parseDecimal(d[:3]) == 756 && computeWeightedSum(d, 1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1, 3, 1)%10 == 0
}

func isValidFiscalCode(code string) bool {
	if len(code) != 16 || !lex.Uppercase.ContainsAll(code[:6]) {
		return false
	}
	// The value of a character at an odd position, as a letter.
	const odd = "BAFHJNPRTVCESULDGIMOQKWZYX"
	sum := 0
	for i := range 15 {
		value := int(code[i] - 'A')
		if lex.Digits[code[i]] {
			value = int(code[i] - '0')
		}
		if i%2 == 0 {
			value = int(odd[value] - 'A')
		}
		sum += value
	}
	return int(code[15]) == 'A'+sum%26
}

func isValidCURP(code string) bool {
	if len(code) != 18 || !lex.Uppercase.ContainsAll(code[:4]) || !strings.ContainsAny(code[10:11], "HMX") {
		return false
	}
	sum := 0
	for i := range 17 {
		// The asterisk represents Ñ.
		sum += strings.IndexByte("0123456789ABCDEFGHIJKLMN*OPQRSTUVWXYZ", code[i]) * (18 - i)
	}
	return int(code[17]) == '0'+(10-sum%10)%10
}

var ibanLengths = func() (lengths [26][26]uint8) {
	for country := range strings.FieldsSeq(`AD24 AE23 AL28 AT20 AZ28 BA20 BE16 BG22 BH22 BI27 BR29 BY28 CH21 CR22 CY28
		CZ24 DE22 DJ27 DK18 DO28 EE20 EG29 ES24 FI18 FK18 FO18 FR27 GB22 GE22 GI23 GL18 GR27 GT28 HN28 HR21 HU28 IE22
		IL23 IQ23 IS26 IT27 JO30 KW30 KZ20 LB28 LC32 LI21 LT20 LU20 LV21 LY25 MC27 MD24 ME22 MK19 MN20 MR27 MT31 MU30
		NI28 NL18 NO15 OM23 PK24 PL28 PS29 PT25 QA29 RO24 RS22 RU33 SA24 SC31 SD18 SE24 SI19 SK24 SM27 SO23 ST25 SV28
		TL23 TN24 TR26 UA29 VA22 VG24 XK20 YE30`) {
		length, _ := strconv.Atoi(country[2:])
		lengths[country[0]-'A'][country[1]-'A'] = uint8(length)
	}
	return lengths
}()

func getIBANLength(first, second byte) int { return int(ibanLengths[first-'A'][second-'A']) }

func isValidIBAN(account []byte) bool {
	remainder := 0
	for i := range account {
		if b := account[(i+4)%len(account)]; lex.Digits[b] {
			remainder = (remainder*10 + int(b-'0')) % 97
		} else {
			remainder = (remainder*100 + int(b&^0x20-'A') + 10) % 97
		}
	}
	return remainder == 1
}
