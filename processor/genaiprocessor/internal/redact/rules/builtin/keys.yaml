- name: jwt
  formats:
    - {prefixes: 'ZXlKaGJHY2lP ZXlKMGVYQWlP ZXlKcmFXUWlP', alphabet: 'a-zA-Z0-9+/=_-', min_length: 40}
  redacts: |
    see ⟦eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0NTY3ODkwIn0.{b62:43}⟧.
    ⟦eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0NTY3⟧
    ⟦ZXlKaGJHY2lP{b62:80}⟧ ⟦ZXlKMGVYQWlP{b62:80}⟧ ⟦ZXlKcmFXUWlP{b62:80}⟧
  keeps: |
    {"cursor": "eyJpZCI6MTIzNDUsInBhZ2UiOjJ9"}

- name: private_key
  labels:
    - kind: private_key
      confidence: high
      terms: >
        priv private-exponent prime1 prime2 exponent1 exponent2
    - kind: private_key
      confidence: medium
      terms: >
        coefficient
  formats:
    - prefixes: >
        LS0tLS1CRUdJTiBQUklWQVRF LS0tLS1CRUdJTiBSU0EgUFJJ LS0tLS1CRUdJTiBFQyBQUklW LS0tLS1CRUdJTiBPUEVOU1NI
        LS0tLS1CRUdJTiBFTkNSWVBU
      alphabet: 'a-zA-Z0-9+/='
      min_length: 40
  redacts: |
    -----BEGIN OPENSSH PRIVATE KEY-----↵⟦{b64:70}↵{b64:70}↵{b64:10}==⟧↵-----END OPENSSH PRIVATE KEY-----↵done
    -----BEGIN PGP PRIVATE KEY BLOCK-----↵Version: 2↵↵⟦{b64:64}↵{b64:64}⟧↵-----END PGP PRIVATE KEY BLOCK-----
    -----BEGIN PRIVATE KEY----- ⟦{b64:64} {b64:64} {b64:12}⟧ -----END PRIVATE KEY-----
    ["-----BEGIN EC PRIVATE KEY-----", "⟦{b64:64}⟧", "⟦{b64:64}⟧", "⟦{b64:6}==⟧", "-----END EC PRIVATE KEY-----"]
    +-----BEGIN RSA PRIVATE KEY-----↵⟦+{b64:64}↵+{b64:40}⟧
    ⟦LS0tLS1CRUdJTiBQUklWQVRF{b62:80}⟧ ⟦LS0tLS1CRUdJTiBSU0EgUFJJ{b62:80}⟧ ⟦LS0tLS1CRUdJTiBFQyBQUklW{b62:80}⟧
    ⟦LS0tLS1CRUdJTiBPUEVOU1NI{b62:80}⟧ ⟦LS0tLS1CRUdJTiBFTkNSWVBU{b62:80}⟧
    ⟦{b64:70}↵{b64:70}↵{b64:10}==⟧↵-----END OPENSSH PRIVATE KEY-----
    {"kty":"EC","crv":"P-256","x":"{b62:43}","d":"⟦{b62:43}⟧"}
    {↵  kty: 'oct',↵  k: '⟦{b62:43}⟧'↵}
    priv:↵    ⟦3f:2b:8c:1e:9d:4a:4c:7b:8e:2f:6a:1d:5c:9b:7e:⟧↵    ⟦30:11:a2:b3:c4:d5:e6:f7:08:19:2a:3b:4c:5d:6e:⟧↵pub:↵    04:11:a2:b3:c4:d5:e6:f7:08:19:2a:3b:4c:5d:6e:
    key = "-----BEGIN EC PRIVATE KEY-----\n" +↵  "⟦{b64:64}⟧\n" +↵  "⟦{b64:64}⟧\n" +↵  "-----END EC PRIVATE KEY-----"
  keeps: |
    -----BEGIN CERTIFICATE-----↵{b64:64}↵-----END CERTIFICATE-----
    if pem.startswith("-----BEGIN PRIVATE KEY-----"): return load_private_key_from_disk(pem)
    {"kty":"RSA","n":"{b62:342}","e":"AQAB"}

- name: api_key
  formats:
    - {prefixes: 'sk-', alphabet: 'a-zA-Z0-9_-', min_length: 20}
    - {prefixes: 'sk_', alphabet: 'a-zA-Z0-9_', min_length: 28}
    - regex: '\b[A-Za-z][A-Za-z0-9]{1,11}[_-](?:live|sk|pat|api|key|secret|token)[_-][A-Za-z0-9]{24}[\w-]*'
  redacts: |
    DeepSeek gave me ⟦sk-{hex:32}⟧
    ⟦acme_live_{b62:32}⟧ and ⟦zeta_sk_{hex:40}⟧
    ⟦sk_{hex:48}⟧
  keeps: |
    pk_live_{b62:32}
    sk-learn-compatible-estimator-interface
    my_api_{hex:8} load_key_FromTheConfigurationFile
