- name: authorization
  labels:
    - kind: authorization
      confidence: high
      terms: >
        authorization authorisation
  redacts: |
    Authorization: Bearer ⟦{b62:40}⟧
    authorization: token ⟦{hex:40}⟧
    {"Authorization": "⟦{hex:32}⟧"}
    {"Authorization": ["Basic ⟦YW5hOnMzY3JldHB3⟧"]}
    Proxy-Authorization: Negotiate ⟦{b64:200}⟧
    map[Authorization:[Bearer ⟦{b62:40}⟧] Accept:[*/*]]
    OTEL_EXPORTER_OTLP_HEADERS=Authorization=Bearer%20⟦{b62:32}⟧,team=a
    Authorization: Digest username="ana", realm="shop", response="⟦{hex:32}⟧"
    Authorization: AWS4-HMAC-SHA256 SignedHeaders=host, Signature=⟦{hex:64}⟧
    sent Basic ⟦YW5hOnMzY3JldHB3⟧ to the proxy
  keeps: |
    Authorization: Bearer <token>
    "Authorization": `Bearer ${token}`
    headers["Authorization"] = "Bearer " + token1
    Authorization: required for all routes
    {"authorization_url": "https://example.com/oauth2/authorize"}
    Basic Configuration and Basic Troubleshooting

- name: cookie
  labels:
    - kind: cookie
      confidence: high
      terms: >
        cookie cookies
  redacts: |
    {"cookie":["a=⟦x7Kq{b62:16}⟧; token=/","b=⟦s%3A{b62:24}.x%2By⟧; HttpOnly"]}
    Cookie: theme=dark; _session=⟦{b62:32}⟧; lang=en
    Set-Cookie: id=⟦{hex:24}⟧; Expires=Wed, 21 Oct 2030 07:28:00 GMT; Path=/; Secure
    {"set-cookie": ["a=⟦{hex:24}⟧; Path=/", "b=⟦s%3A{b62:24}.x%2By⟧; HttpOnly"]}
    curl --cookie "sid=⟦abc123⟧" https://example.com
    document.cookie = "remember=⟦{b62:30}⟧; max-age=31536000"
  keeps: |
    Cookie: consent=true; theme=dark
    cookie = request.cookies.get("sid")
    Cookie: a small file that a site stores

- name: url_password
  redacts: |
    postgres://app:⟦p@ss/w0rd#1⟧@db.internal:5432/shop
    mongodb+srv://app:⟦hunter⟧@cluster0.example.net/shop?w=majority
    rediss://:⟦{b62:24}⟧@cache:6380
    https://⟦{hex:32}⟧@errors.example.com/42
    app:⟦G0-dsn-pw⟧@tcp(db:3306)/shop
    jdbc:oracle:thin:scott/⟦T1ger⟧@db:1521:orcl
    https://example.com/go?next=amqp%3A%2F%2Fapp%3A⟦R4bbit%2540x⟧%40queue%2F
    https://aws:⟦{b62:1800}⟧@packages.example.com/simple/
  keeps: |
    https://user:password@host:port/path
    ssh://git@example.com:2222/acme/app.git
    http://localhost:3000/@scope/pkg
    http://[::1]:8080/users/@me

- name: url_signature
  labels:
    - kind: signature
      confidence: low
      terms: >
        sig signature hmac code sid session ticket
  redacts: |
    https://files.example.net/a.csv?sv=2030-01-01&sp=r&sig=⟦{b62:40}%2B%3D⟧
    https://app.example.com/callback?code=⟦{b62:32}⟧&state=1
  keeps: |
    https://example.com/?code=404&sig=v4

- name: webhook_url
  formats:
    - regex: 'hooks\.slack\.com/(?:services|workflows|triggers)/(?:[A-Z0-9]+/){1,3}(?P<secret>[A-Za-z0-9]{16,})'
    - regex: 'discord(?:app)?\.com/api/(?:v\d+/)?webhooks/\d+/(?P<secret>[\w-]{24,})'
    - regex: '/IncomingWebhook/(?P<secret>[0-9a-f]{32}[\w/-]*)'
    - regex: '(?:hooks\.zapier\.com/hooks/catch/\d+|/open-apis/bot/v2/hook|ifttt\.com/trigger/\w+/with/key)/(?P<secret>[\w-]{6,})'
  redacts: |
    https://hooks.slack.com/services/T0{upper:9}/B0{upper:9}/⟦{b62:24}⟧
    https://discord.com/api/webhooks/1{digits:18}/⟦{url:68}⟧
  keeps: |
    https://hooks.slack.com/services/T00000000/B00000000/XXXXXXXXXXXXXXXXXXXXXXXX
