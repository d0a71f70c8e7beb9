- name: secret
  labels:
    - kind: secret
      confidence: high
      terms: >
        api-key api-keys api-token api-secret access-key access-token access-secret account-key admin-key
        admin-token app-key app-secret app-token application-key auth-key auth-token auth-secret bearer-token
        bot-token client-key client-secret consumer-key consumer-secret cookie-secret decryption-key
        deploy-key deploy-token encryption-key functions-key hmac-key hmac-secret id-token integration-key
        jwt-key jwt-secret licence-key license-key master-key oauth-token preshared-key shared-key
        shared-secret priv-key private-key private-token refresh-token role-key sas-key sas-token secret-key
        secret-access-key secret-key-base secret-token security-token service-key session-key session-secret
        session-token signing-key signing-secret subscription-key webhook-secret write-key ingest-key
        ingestion-key unseal-key recovery-key key-data chave-de-api chave-da-api chave-api chave-secreta
        chave-de-acesso token-de-acesso clave-api clave-de-api clave-secreta clave-de-acceso token-de-acceso
        clé-api clé-d-api clé-secrète api-schlüssel zugriffstoken chiave-api apiキー アクセスキー シークレット 秘密鍵 密钥 密鑰 秘钥
        金鑰 api키 api-키 비밀키 시크릿
    - kind: secret
      confidence: medium
      terms: >
        token secret secrets credential credentials creds bearer jwt github-pat gitlab-pat gh-pat ado-pat
        devops-pat azure-pat totp jsessionid phpsessid sessid connect-sid sonar-login vault-login auth-code
        authorization-code code-verifier client-assertion segredo secreto segreto geheimnis jeton токен トークン
        令牌 토큰
    - kind: secret
      confidence: low
      terms: >
        auth authentication chave llave clé schlüssel chiave sleutel ключ キー tokens pat
    - kind: secret
      confidence: minimal
      terms: >
        key keys client-token
  redacts: |
    const apiKey = process.env.API_KEY || "⟦{b62:32}⟧";
         1⇥kind: Secret↵     2⇥data:↵     3⇥  conn: ⟦{b64:24}⟧↵     4⇥  other: ⟦{b64:24}⟧↵     5⇥type: Opaque
    {"apiKey":"⟦{b62:32}⟧","model":"gpt-5"}
    {"x-goog-api-key": "⟦{b62:39}⟧"}
    {"client_secret": "⟦my-little-signing-phrase⟧"}
    {"token": "⟦{hex:40}⟧", "token_type": "bearer"}
    {"accessToken": "⟦3f2b8c1e-9d4a-4c7b-8e2f-6a1d5c9b7e30⟧"}
    {"api_keys": ["⟦{b62:24}⟧", "⟦{b62:24}⟧"]}
    {"secrets": {"stripe": "⟦{b62:32}⟧", "owner": "payments"}}
    {"apiKey": {"value": "⟦{hex:32}⟧"}}
    {"auths":{"registry.example.com":{"auth":"⟦YW5hOkRvY2tlclB3OTk5OQ==⟧"}}}
    {"SecretString": "⟦{b62:28}⟧", "VersionId": "3f2b8c1e-9d4a-4c7b-8e2f-6a1d5c9b7e30"}
    //registry.example.com/:_authToken=⟦{b62:36}⟧
    DD_APP_KEY=⟦{hex:40}⟧
    MAILER_KEY=⟦{b62:30}⟧
    API_KEY_BACKUP_2=⟦{b62:30}⟧
    SECRET_KEY_BASE=⟦{hex:128}⟧
    SECRET_KEY = '⟦django-insecure-k#3v(x9!m2@q^z8&w$5t)r7*b1⟧'
    aws_secret_access_key = ⟦{b64:40}⟧
    client-key-data: ⟦{b64:700}⟧
    Ocp-Apim-Subscription-Key: ⟦{hex:32}⟧
    PRIVATE-TOKEN: ⟦{b62:20}⟧
    DefaultEndpointsProtocol=https;AccountName=files;AccountKey=⟦{b64:86}==⟧;EndpointSuffix=core.windows.net
    Endpoint=sb://bus.example.net/;SharedAccessKeyName=root;SharedAccessKey=⟦{b64:43}=⟧
    https://maps.example.com/geocode?address=Main&key=⟦{hex:32}⟧
    https://app.example.com/callback#access_token=⟦{url:40}⟧&state=1
    <a href="/feed?user=1&amp;token=⟦{hex:32}⟧&amp;page=2">feed</a>
    <meta name="csrf-token" content="⟦{b62:40}⟧">
    otpauth://totp/Shop?secret=⟦{upper:32}⟧&issuer=Shop
    os.environ["COHERE_API_KEY"] = "⟦{b62:40}⟧"
    client = Client(api_key="⟦{b62:32}⟧", timeout=3)
    api_key: str = "⟦{b62:32}⟧"
    var apiToken string = `⟦{b62:32}⟧`
    headers.put("X-Api-Key", "⟦{hex:32}⟧");
    mvn verify -Dsonar.login=⟦{hex:40}⟧
    {"pat":"⟦{b62:52}⟧","org":"acme"}
    [(b'host', b'api'), (b'x-api-key', b'⟦{hex:32}⟧')]
    map[Accept:[*/*] X-Api-Key:[⟦{hex:32}⟧]]
    level=info msg="calling" token=⟦{b62:24}⟧ attempt=2
    api_keys:↵  - ⟦{b62:24}⟧↵  - ⟦{b62:24}⟧↵port: 80
    helm install app --set auth.apiToken=⟦{b62:24}⟧,replicas=2
    kubectl create secret generic app --from-literal=api-key=⟦{b62:24}⟧
    Use Bearer ⟦{b62:32}⟧ for now.
    Incorrect API key provided: ⟦{b62:32}⟧. Check the dashboard.
    Here is my API key ⟦{b62:32}⟧ thanks
    the key is ⟦{b62:32}⟧
    La clave de API es ⟦{hex:32}⟧.
    Der API-Schlüssel lautet ⟦{hex:32}⟧.
    Votre clé API : ⟦{hex:32}⟧
    密钥为⟦{hex:32}⟧。
    API 키: ⟦{hex:32}⟧
    kind: Secret↵metadata:↵  name: app↵data:↵  dsn: ⟦cG9zdGdyZXM6Ly9hcHA6cHdAZGIvc2hvcA==⟧↵  seed: ⟦{b64:24}⟧↵type: Opaque
    {"apiVersion":"v1","data":{"dsn":"⟦{b64:32}⟧","seed":"⟦{b64:24}⟧"},"kind":"Secret","metadata":{"uid":"{hex:32}"}}
    {"auth": "⟦3f2b8c1e-9d4a-4c7b-8e2f-6a1d5c9b7e30⟧"}
    HEROKU_KEY=⟦3f2b8c1e-9d4a-4c7b-8e2f-6a1d5c9b7e30⟧
    salt=F4E407D85261CF02↵key=⟦7C73A560A008C0F1D2E3B4A5968778695A4B3C2D1E0F00112233445566778899⟧
    data:↵  first: ⟦{b64:24}⟧↵kind: Secret↵---↵data:↵  other: {b64:24}↵kind: ConfigMap
  keeps: |
    CURVE_TYPE_LIB_KEY = "com.github.googlei18n.cu2qu.curve_type"
    #  undef XXH3_64bits_withSecret↵#  undef XXH3_64bits_withSeed↵#  undef XXH3_64bits_reset
    my $Token = qr/[\x21\x23-\x27\x2A\x2B]+/;
    type ArrowToken = ArrowToken$1;
    var token = this$1$1.getToken();
    {"pat":"^[a-z]+-[0-9]{4}-report$","name":"Pat Smith"}
    kind: ConfigMap↵data:↵  seed: {b64:24}
    {"user_api_key_alias": "team-a-prod-2", "user_api_key_team_id": "3f2b8c1e-9d4a-4c7b-8e2f-6a1d5c9b7e30", "user_api_key_hash": "{hex:64}"}
    {"nextPageToken": "{b62:40}", "NextToken": "{b64:60}", "continuation_token": "{b62:32}", "cursor": "{b62:32}"}
    {"key": "{hex:32}", "partitionKey": "{hex:32}", "Idempotency-Key": "{b62:32}", "public_key": "{b64:44}"}
    {"type": "thinking", "signature": "{b64:120}"}
    {"token": "Hello", "logprob": -0.31, "tokens": ["Hello", " world", "19"]}
    {"eos_token": "<|endoftext|>", "tokenizer": "o200k_base", "token_address": "0x{hex:40}"}
    {"secretName": "tls-cert-2", "secret": "db-creds-2", "secretKeyRef": {"name": "app", "key": "api-key"}}
    {"api_key": "sk-...a1b2", "apiKey": "OPENAI_API_KEY", "token": "your-token-here", "secret": "xxxxxxxxxxxxxxxx"}
    {"session_id": "{hex:32}", "code": "{b62:24}", "auth": "oauth2"}
    {"credentials": "same-origin", "key_id": "{hex:40}"}
    arn:aws:secretsmanager:eu-west-1:123456789012:secret:prod/db-AbC123
    {"ClientToken": "3f2b8c1e-9d4a-4c7b-8e2f-6a1d5c9b7e30", "sessionKey": "agent:main:1234", "tenant_key": "{hex:32}"}
    <div key="{hex:32}">restoring key: Linux-{hex:64}</div>
    GOOGLE_APPLICATION_CREDENTIALS=/etc/keys/sa-2.json
    token = os.environ.get("GITHUB_TOKEN")
    creds := stscreds.NewCredentials(session.New())
    private_key: ed25519.Ed25519PrivateKey,
    api_key = settings.API_KEY_V2
    secret: ${{ secrets.DEPLOY_KEY }}
    token_re = r'[a-zA-Z0-9]{32}'
        api_key,↵    expiry_time2,↵
    ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI{b62:43} deploy
    Unexpected token: u123 at position 0
    "node_modules/comma-separated-tokens": {"version": "2.0.3", "integrity": "sha512-{b64:86}=="}
    example.com/sdk/credentials v1.20.6 h1:{b64:43}=
    _UNRESERVED_PAT = r"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._~"
    tokens = ["foo", " ", "19June2000", "baz"]
