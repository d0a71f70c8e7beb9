- name: phone
  personal: true
  labels:
    - kind: phone
      confidence: high
      terms: >
        phone phones telephone cellphone mobile cell-phone tel fax msisdn whatsapp telefone teléfono telefono
        telefon telefonnummer téléphone telefoon telefoonnummer celular cellulare móvil movil telemóvel
        handynummer mobilnummer rufnummer contact-number
        phone-number mobile-phone home-phone work-phone business-phone office-phone телефон 電話 电话 手机 手機 携帯 連絡先 전화 휴대폰 핸드폰 연락처
    - kind: phone
      confidence: medium
      terms: >
        cell handy portable fone mobil call-me call-me-at call-me-on call-us call-us-at text-me text-me-at reach-me
        reach-me-at reached-at
  redacts: |
    Call ⟦+33 6 12 34 56 78⟧ today
    ⟦+49 (0)30 1234567⟧
    ⟦+8613812345678⟧
    ⟦+1.415.555.2671⟧
    ⟦+1 415 555 2671⟧ 2030
    Office: ⟦(212) 555-0187⟧ or ⟦1-800-555-0199⟧
    {"mobileNumber": "⟦07700 900123⟧", "phone": ⟪4155552671⟫}
    {"phone": {"type": "home", "number": "⟦030 1234567⟧"}}
    Tel. ⟦06 12 34 56 78⟧
    Mi teléfono es ⟦612 345 678⟧.
    Handynummer: ⟦0171/2345678⟧
    手机号码：⟦13812345678⟧
    전화번호는 ⟦010-1234-5678⟧입니다
    you can call me at ⟦415 555 2671⟧
    <a href="tel:⟦4155552671⟧">call</a>
    ⟦+14155552671⟧⟦+14155552672⟧
    {"system":"phone","value":"⟦555-810-7203⟧"}
  keeps: |
    n=this._imul(n,5)+3864292196}
    32-bit PCM  -2147483648  +2147483647  int32
    {"phone_number_id": "109876543210987", "phone_verified_at": "2030-01-02", "mobile": true}
    2030-01-02T03:04:05+09:00 +0900 +37.774929 +1,234,567 1.0.0+20300102030405
    {"mobile": 4025023, "change": "+123 456 789 EUR"}
    +1797000000↵+2030-01-02 10:11↵@@ -1,4 +1234,56 @@

- name: card
  personal: true
  labels:
    - kind: card
      confidence: high
      terms: >
        card cards credit-card debit-card pan cc-number cc-num ccn cartão cartao tarjeta carte carta
        kreditkarte kartennummer kreditkartennummer карта карты カード 卡号 卡號 信用卡 银行卡 카드
    - kind: card
      confidence: medium
      terms: >
        cc
  redacts: |
    ⟦4539 5787 6362 1486⟧ 12/30
    paid with ⟦4539578763621486⟧.
    ⟦3782-822463-10005⟧
    {"items":[⟪4539578763621486⟫,2]}
    {"pan": "⟦6759649826438453⟧"}
    Kreditkartennummer: ⟦4539 5787 6362 1487⟧
  keeps: |
    5236 52BB 5352 5354 5353 5351 5366 5377
    {"trace_id": "4539578763621486", "_trace": 4539578763621486, "order_number": "4539578763621486"}
    0.4539578763621486 and 4539578763621487 and 45395787636214860001
    {"card": "**** **** **** 1486", "card_id": "card_{b62:24}"}

- name: iban
  personal: true
  redacts: |
    IBAN ⟦DE89 3704 0044 0532 0130 00⟧ BIC COBADEFF
    ⟦ES9121000418450200051332⟧,
    ⟦gb29nwbk60161331926819⟧
  keeps: |
    DE89 3704 0044 0532 0130 01

- name: bank_account
  personal: true
  labels:
    - kind: bank_account
      confidence: high
      terms: >
        iban bank-account bban clabe kontonummer conta-bancária conta-corrente cuenta-bancaria 口座番号 银行账号 계좌번호
    - kind: bank_account
      confidence: medium
      terms: >
        account-number account-no acct-number
  redacts: |
    {"bank_account": "⟦000123456789⟧"}
    Account number: ⟦31926819⟧
  keeps: |
    {"account_id": "123456789012", "bank_account": "checking"}

- name: national_id
  personal: true
  labels:
    - kind: national_id
      confidence: high
      terms: >
        ssn social-security national-id national-identity national-insurance social-insurance tax-id
        taxpayer-id taxpayer-number government-id tax-number tax-file-number passport passaporte pasaporte
        passeport passaporto reisepass drivers-license driver-license driver-s-license drivers-licence
        driving-licence id-card identity-card identity-number nhs-number itin nino cpf cnpj cnh dni nif curp
        cuit cuil aadhaar aadhar pesel bsn nric hkid personnummer codice-fiscale steuer-id steuernummer
        personalausweis ausweisnummer sozialversicherungsnummer sécurité-sociale seguridad-social my-number
        снилс паспорт マイナンバー 個人番号 身份证 身分證 护照 주민등록번호 주민번호
    - kind: national_id
      confidence: medium
      terms: >
        sin tin tfn nie rut nir cédula cedula
  redacts: |
    ⟦536-90-4399⟧
    my social security number is ⟦536 90 4399⟧.
    {"ssn": ⟪536904399⟫}
    ⟦529.982.247-25⟧ e ⟦11.222.333/0001-81⟧
    ⟦11010519491231002X⟧
    ⟦900101-1234568⟧
    ⟦756.9217.0769.85⟧
    ⟦RSSMRA85T10A562S⟧
    ⟦HEGG560427MVZRRL04⟧
    - **Passport number**: ⟦X1234567⟧
    Mi DNI es ⟦12345678Z⟧.
    National Insurance number: ⟦AB 12 34 56 C⟧
    {"passportNumber": "⟦X1234567⟧", "aadhaar": "⟦2345 6789 0124⟧"}
    Steuer-ID: ⟦65 929 970 489⟧
    マイナンバーは⟦1234 5678 9018⟧です
    {"type":{"text":"Social Security Number"},"system":"urn:oid:2.16.840","value":"⟦999-14-6530⟧"}
  keeps: |
    000-12-3456 and 529.982.247-26 and 110105194912310021
    {"passport_expiry": "2030-01-02", "ssn_last4": "4399", "passport": "^0.7.0"}
