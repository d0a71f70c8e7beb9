# Word lists that classification and extraction use. All words are lowercase.

# After a term, these leave its meaning unchanged: password_confirmation, phone_number, token_b64.
neutral: >
  value values val string str text raw plain plaintext clear b64 base64 hex pem encoded bytes data header prod
  production dev staging live test new old current confirm confirmation again repeat primary secondary backup default
  number numbers num no nr numero número nummer digits v list home work office var const readonly normalized line c
  textbox input box

# After a term, these make the label metadata about the value: token_count, api_key_alias.
metadata: >
  id ids uuid name names alias type types kind count counts len length size min max limit limits budget spend usage used
  cost price total url uri endpoint host domain path file filename dir location arn ref reference version format
  encoding algorithm alg method mode scheme strategy provider source stdin env field param parameter prefix suffix hint
  label placeholder prompt title description message msg error errors help policy rule rules regex pattern required
  enabled disabled valid invalid validation verified status state expires expiry expiration expired exp ttl lifetime
  timeout age at date time timestamp created updated changed reset rotation last fingerprint thumbprint hash digest sha
  checksum integrity resolved index idx position offset scope scopes owner user username team org project route metadata
  details info brand model vendor country network manager store vault ring class selector event binding map columns
  column schema template issuer audience strength attempts failed rate bucket mask masked tipo nome nombre

# These end the part of a label that names the value: "the password for user admin".
prepositions: for of on in to from with do da de del para für von pour du per di
articles: a an the this that with by for of no and or
hashes: hash digest

# Before a key, token or code, these make it an ordinary one: cache_key, next_page_token.
harmless_qualifiers: >
  page paging pagination next prev previous continuation continue cursor marker sync delta skip resume scroll start end
  first last max min num total input output prompt completion cached reasoning stop bos eos pad unk sep cls mask special
  cancel cancellation idempotency idempotence idempotent dedup dedupe deduplication request lock change progress task
  lease cache primary foreign sort partition range hash row column unique composite natural surrogate index lookup group
  grouping shard routing object s3 storage blob file bucket path record item entity entry node message event issue
  project component resource translation i18n locale label tag field attribute property config setting map dict redis
  state flag feature metric trace span run job public pub publishable site host ssh gpg pgp kms websocket hot short
  shortcut asset image media thread correlation tenant workflow result template context device content document schema
  table model plan order customer after before starting forward backward update div li tr td option restoring missing
  duplicate unknown design color theme status error exit country zip postal product promo coupon discount language
  source reason response thought thinking function method type map nextpage jsonweb
harmless_pass_qualifiers: first second last next previous single render forward backward boarding test tests

# "name" and "address" can be personal only alone or after one of these.
personal_qualifiers: >
  my your his her their the a and or full display user author owner member person billing shipping delivery mailing home
  work postal residential physical office business street primary secondary new old current default formatted details
  customer contact buyer guest preferred pickup to from

# These end the label of a number that only resembles a card's or a person's.
identifiers: >
  id ids uuid guid trace span run ts timestamp time ms us ns nano nanos micros millis epoch order tracking invoice sku
  ean upc gtin isbn imei iccid serial seq sequence offset cursor hash seed nonce size bytes count version build part pedido

# Terms that also count at the end of a longer word, as in PGPASSWORD.
term_suffixes: password passwort kennwort passwd passphrase secretkey accesskey privatekey apikey secret token schlüssel telefon

# The last word of a field that holds a label, and of the field that holds its value.
name_fields: name key field label header selector element path param parameter variable var setting system type url id option attribute
value_fields: value values val default text string body plaintext s
column_fields: columns cols headers header fields keys names schema
# Members that hold the value of their parent's label.
value_members: value values val default text string s n number raw plaintext data current new old formatted full
name_members: first last given family middle sur
address_members: line lines street house building
birth_members: date year month day
private_jwk_members: d p q dp dq qi k

# Values that are not secrets under any label.
non_values: >
  true false null none nil undefined empty unset missing required optional string str text bytes bool boolean int
  integer number object any varchar char secretstr yes no on off enabled disabled hidden masked redacted filtered
  omitted removed scrubbed unknown invalid expired incorrect wrong correct valid include omit same-origin bearer basic
  oauth default auto value n/a todo tbd prompt stdin self this await async function lambda new nan (sensitive) (null)
dummy_words: >
  your yours example placeholder changeme change replace replaceme insert enter here dummy sample redacted xxx xxxx todo
  sua seu aqui tu votre dein ihr
function_words: >
  the a an is are was be must should can cannot not no to of for in at or and if this that your you it with from least
  too characters required invalid please de da do la le el es est ist die der das und o e um uma não deve que
file_extensions: pem key crt json yaml yml txt env p12 pfx jks pub csv pdf png jpg html js ts py go md log gz parquet
technical_terms: >
  sha md base utf aes rsa des hs rs es ed x pbkdf argon oauth pkcs rfc iso tls ssl http ipv uint int float cve ecdsa hmac
  scram win v
acronyms: >
  api aws rsa aes iam uri json uuid id db pw ui os io js to of is in on by or my ok jwt tls ssl ssh sql xml url pwd str
  cfg ctx pkg http https html smtp csrf xsrf grpc rpc sdk dns gcp md pem tcp

# Prose between a label and its value.
copulas: is are was to as be = é e eh era es est ist lautet è sind são son är er это
adverbs: now still set changed just currently simply to as the agora ahora jetzt o a el le
label_suffixes: number no value code
# Functions whose first string argument is the value itself: SecretStr("x"), crypt('x'), []byte("x").
wrapper_functions: >
  secretstr secret secretbytes some string str from new of byte bytes crypt md5 sha1 sha2 sha256 password make_password
  generate_password_hash hashpw hash valueof unsafeplaintext plaintext
input_methods: fill type sendkeys send_keys setvalue settext presssequentially

authorization_schemes: bearer basic token apikey api-key key bot digest negotiate ntlm oauth ssws splunk dpop sharedkey jwt
cookie_attributes: path domain expires max-age samesite priority version comment
session_cookie_stems: sess sid auth token jwt csrf xsrf key secret login remember

# Top-level domains that no registry lists, and those that are more often a file extension.
private_domains: example test invalid local internal corp lan intranet
extension_domains: zip mov py sh md rs so java map
remote_shells: ssh scp sftp rsync mosh ssh-copy-id
system_logins: git hg root ubuntu ec2-user

# Lead-ins before a name in prose. A dash joins words. After a weak one, the name must start with a known given name.
strong_name_lead_ins: >
  my-name-is my-name's my-name’s name-is mr. mrs. ms. mr mrs dr. prof. dear call-me me-llamo mi-nombre-es meu-nome-é
  je-m'appelle mein-name-ist ich-heiße mi-chiamo hi,-this-is hello,-this-is
weak_name_lead_ins: >
  i'm i’m i-am this-is it's hi hello hey thanks thank-you regards sincerely named called under-the-name on-behalf-of
  speaking-with my-son my-daughter my-kid my-child my-wife my-husband my-partner my-mother my-father my-brother my-sister
  my-friend my-colleague user:
name_particles: van von der den de del della di da dos das du la le bin ibn al el ter ten y
# Capitalized words that are not part of a person's name.
non_name_words: >
  i the a an and or but if is it its this that these those my your our their we you he she they not no yes please
  thanks thank hello hi dear sir madam mr mrs ms dr prof customer customers user users team all valued client support
  admin administrator manager world first last full given family middle name names surname unknown anonymous none null nan
  true false test example sample inc llc ltd gmbh corp corporation company co group bank university institute hospital
  clinic school center centre foundation project software systems services service solutions technologies labs store shop
  plan premium basic standard pro account order bot assistant agent app api server error warning file report office
  department sales billing security hiring reader developers contributors maintainers authors community github google
  microsoft amazon apple claude monday tuesday wednesday thursday friday saturday sunday street avenue road station hotel
  today now later back maybe airport city county can could would how what when where why also just email phone address zip id date string
# Names that are also ordinary words. They propagate only as part of a full name.
ambiguous_names: >
  will may mark bill brown white black green gray grey long young little king hill wood woods stone field fields page
  price rose grant hope faith joy grace april june july august march summer winter rich frank art ray dawn day love
  hunter chase cook baker park parks lane bell wall ward west north south east best good strong small short case law
  major miles pat sue rob don max min sun song can you how her his him she man men per are let way new one use key

# The last word of a street name in English, and the first word of one in other languages.
street_suffixes: >
  street st avenue ave road rd boulevard blvd lane ln drive dr court ct place pl square sq terrace way parkway pkwy
  highway hwy circle crescent close quay trail alley plaza
street_prefixes: rue avenida calle carrer rua rúa via viale vicolo piazza corso strada ulica ul. avda. av. chemin allée paseo
# The endings of a street name that is written as one word.
street_endings: straße strasse str. gasse allee platz weg graben straat laan gracht gatan vägen veien vegen gade vej vænget katu kuja tie utca
unit_words: apt apartment suite ste unit floor fl flat room building
months: >
  jan january feb february mar march apr april may jun june jul july aug august sep sept september oct october nov
  november dec december

# Attributes whose text headers_only keeps: an exact key, the keys directly below "prefix.", or all below "namespace.*".
metadata_key_prefixes: >
  db.statement db.query.text db.query.summary db.query.parameter. db.operation db.connection_string db.sql. url.query
  os.description process.runtime. process.executable. process.command process.owner otel.status_code
  otelcol_genai.* http.* url.* server.* client.* network.* net.* peer.* user_agent.* service.* telemetry.*
  deployment.* host.* os.* k8s.* container.* cloud.* faas.* code.* thread.*
# The last word of a key whose text it keeps up to 256 bytes, and of a key whose text it never keeps.
metadata_key_suffixes: name names id ids type kind model provider system version route environment tier
free_text_key_suffixes: >
  input inputs output outputs prompt prompts completion completions message messages msg instructions content contents
  args arguments parameters params result results request response body payload text texts query question answer
  transcript command line data value document documents context reasoning summary description stacktrace
