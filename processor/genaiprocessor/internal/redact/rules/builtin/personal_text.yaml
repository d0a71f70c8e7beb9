- name: email
  personal: true
  labels:
    - kind: email
      confidence: high
      terms: >
        email emails e-mail mail email-address correo courriel メール 邮箱 이메일
  redacts: |
    Write to ⟦ana.souza+news@mail.example.org⟧.
    From: <⟦ana@example.com⟧>
    mailto:⟦o'brien@example.ie⟧?subject=Hi
    [b'⟦ana@example.com⟧', '⟦bo@example.dev⟧']
    /users/⟦ana%40example.com⟧/orders
    連絡は⟦kenji@example.jp⟧まで
    ⟦josé.núñez@correo.es⟧
    連絡は⟦kenji@例え.jp⟧まで
    ⟦first.last@corp.internal⟧
    {"email":"⟦anna.berg@web.de⟧"}
    {"email":"⟦ana@posta.rs⟧","file":"ana@posta.rs.py"}
    email: ⟦田中@例え.jp⟧
  keeps: |
    OK@田中さん.Thanks
    git@github.com:acme/app.git
    ssh -i key deploy@build.example.com
    scp a.txt deploy@build.example.com:/srv
    icon@2x.png react@18.3.1 pkg@1.2.3-rc.dev getty@tty1.service
    y = x@self.weight

- name: person_name
  personal: true
  labels:
    - kind: person_name
      confidence: high
      terms: >
        first-name last-name given-name given-names family-name middle-name maiden-name surname forename
        real-name legal-name preferred-name birth-name holder-name cardholder card-holder name-on-card patient-name
        passenger-name employee-name student-name guest-name person-name your-name his-name
        her-name vorname nachname familienname prénom prenom nom-de-famille apellido apellidos sobrenome
        cognome voornaam achternaam фамилия 氏名 姓名 お名前
    - kind: person_name
      confidence: medium
      terms: >
        customer-name contact-name recipient-name sender-name buyer-name payer-name payee-name
        beneficiary-name account-holder nombre-completo nome-completo
    - kind: person_name
      confidence: low
      terms: >
        name names full-name display-name nickname customer patient passenger recipient beneficiary nombre nome
    - kind: person_name
      confidence: minimal
      terms: >
        user users author committer owner assignee reporter requester creator sender from to contact contacts
        customers patients passengers person people employee employees member members attendee attendees
        organizer manager guest buyer profile shipping billing
  redacts: |
    BEGIN:VCARD↵N:⟦Kowalczyk⟧;⟦Zbigniew⟧;;Mr.;↵FN:⟦Zbigniew Kowalczyk⟧↵ORG:Acme↵END:VCARD
    Hi, this is ⟦Xolani Dube⟧, and I need help.
    {"preferredName":"⟦Shiv⟧"}
    {"first_name":"⟦Ingrid⟧","last_name":"⟦Vasquez⟧","plan":"silver"}
    {"firstName":"⟦ingrid⟧","surname":"⟦VAN DER BERG⟧"}
    {"name":[{"use":"official","family":"⟦Okafor12⟧","given":["⟦Chidi7⟧"]}]}
    {"name":"⟦Xolani Dube⟧","phone":null,"email":"[REDACTED:email]"}
    {"customer":{"id":7,"name":"⟦Xolani Dube⟧"}}
    {"name":"⟦Maria Souza⟧","id":7}
    {"氏名":"⟦山田太郎⟧"}
    Name: ⟦Xolani Dube⟧↵Email: [REDACTED:email]
    id,name,email↵1,⟦Xolani Dube⟧,[REDACTED:email]
    Sure, my name is ⟦Xolani Dube⟧ and my zip code is 80273.
    Dear Ms. ⟦O'Brien⟧, your order has shipped.
    Please ask Dr. ⟦Jožef van der Berg⟧ first.
    Thank you, ⟦Sofia⟧. I have found the order.
    I'm ⟦Sofia Hernandez⟧.
    Hi ⟦Xolani⟧, the parcel is late.
    ⟦Xolani Dube⟧ lives in the north.
    Please add my daughter ⟦Sofia⟧ to the plan.
  keeps: |
    def build(↵    familyName=None,↵):
    familyName = "HelloTestFont"
    i.e., if it's NaN, +inf, or -inf
    {"nickname":"Gold plan","unit_amount":500}
    pyodbc_driver_name = "MySQL"
    {"name":"Coffee Maker","price":120}
    {"name":"billing-service","full_name":"acme/billing-service","email":null}
    {"name":"Acme Software Inc","email":"[REDACTED:email]"}
    {"tool_name":"Maria Search","file_name":"Anna Karenina.pdf"}
    {"first_name":{"type":"string","description":"Given name"},"last_name":["This field is required."]}
    first_name = models.CharField(max_length=30)
    firstName: String
    Hello World is printed twice. Thanks, Economy is fine. Dear Customer, hello.
    The class name is Paginator. It took 5 ms. Then it stopped.

- name: street_address
  personal: true
  labels:
    - kind: street_address
      confidence: high
      terms: >
        street street-address street-name address1 address2 address-line address-lines addr1 addr2 addr-line
        straße strasse anschrift logradouro 住所
    - kind: street_address
      confidence: medium
      terms: >
        line1 line2 shipping-address billing-address mailing-address home-address delivery-address
        postal-address ship-to
        live-at lives-at lived-at live-in lives-in lived-in
    - kind: street_address
      confidence: low
      terms: >
        address addresses adresse dirección direccion endereço endereco indirizzo adres адрес 地址
  redacts: |
    BEGIN:VCARD↵item1.ADR;TYPE=HOME:;;⟦Polna 3⟧;Warszawa;;00-001;PL↵END:VCARD
    {"address":{"line1":"⟦41 Alder Quay⟧","city":"Leith"}}
    {"address":"⟦4521 South Congress Ave, Austin, TX 78745⟧"}
    {"street":"⟦Præstevænget⟧"}
    Ship it to ⟦221B Baker Street, Apt. 4⟧ today.
    Ich wohne in der ⟦Lindenstraße 48⟧.
    Vivo en ⟦Calle Mayor 12⟧.
    J'habite ⟦12 rue de la Paix⟧.
    My address is ⟦5049 Harjukuja 54⟧ and I am home at noon.
    Send it to ⟦PO Box 4411⟧.
  keeps: |
    Deliver to:↵pending↵Total: 12
    Copyright 2011 Gary Court. All rights reserved.
    {"address":"127.0.0.1","family":"IPv4"}
    {"address":"module.network.aws_subnet.private[0]"}
    {"address":"0x00007ffff7a05b97","street":"Street address"}
    Mount the 2 TB Hard Drive first. The server returned 404 Not Found.
    line1 = lines[0]

- name: date_of_birth
  personal: true
  labels:
    - kind: birth_date
      confidence: high
      terms: >
        date-of-birth birth-date birthday birth-day dob born born-on birth-year geburtsdatum geburtstag
        date-de-naissance fecha-de-nacimiento fecha-nacimiento data-de-nascimento data-nascimento
        data-di-nascita geboortedatum дата-рождения 生年月日 出生日期 생년월일
  redacts: |
    BEGIN:VCARD↵BDAY:⟦1971-06-21⟧↵END:VCARD
    {"dob":"⟦1985-06-15⟧","created":"2020-06-15"}
    {"birthday":{"year":⟪1985⟫,"month":⟪6⟫}}
    Date of birth: ⟦06/30/1982⟧
    I was born on ⟦March 14th, 1987⟧ in Ohio.
    Your date of birth? It's ⟦6/24/1991⟧
    Geburtsdatum: ⟦14.03.1987⟧
  keeps: |
    {"date_of_birth":"YYYY-MM-DD","dob":null,"birthday_reminder":"2030-01-02"}
    The project was born in a garage.
