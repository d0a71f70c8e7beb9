- name: password
  labels:
    - kind: password
      confidence: high
      terms: >
        password passwords passwd pswd passw pwd passcode passphrase pass-phrase pass-word requirepass
        masterauth storepass keypass sshpass bindpw userpwd userpass rootpw identified-by senha palavra-passe contraseña
        contrasena contrasenya passwort kennwort mot-de-passe wachtwoord hasło haslo lösenord salasana
        adgangskode passord heslo jelszó şifre parola kata-sandi mật-khẩu пароль パスワード パスフレーズ 密码 密碼 口令 비밀번호
        패스워드 암호 पासवर्ड รหัสผ่าน
    - kind: password
      confidence: medium
      terms: >
        pass pw psw mdp clave psk otp recovery-code backup-code access-code security-answer
    - kind: seed_phrase
      confidence: high
      terms: >
        mnemonic seed-phrase recovery-phrase secret-phrase
    - kind: pin
      confidence: high
      terms: >
        cvv cvc card-security-code
    - kind: pin
      confidence: medium
      terms: >
        pin pin-code 暗証番号
  formats:
    - regex: '\$(?:2[abxy]\$\d\d|argon2id?\$v=\d+\$[\w=,]+|apr1|y\$j9T|[156](?:\$rounds=\d+)?)\$(?P<secret>[\w./+$]{22,})'
    - regex: 'SCRAM-SHA-256\$\d+:(?P<secret>[\w+/=$:]{40,})'
  commands:
    - {programs: curl, flags: -u --user -U --proxy-user -su -sSu, separator: ':'}
    - {programs: httpie http https xh, flags: -a --auth, separator: ':'}
    - {programs: etcdctl lftp, flags: -u --user, separator: ':'}
    - {programs: smbclient rpcclient, flags: -U --user, separator: '%'}
    - {programs: mysql mysqldump mysqladmin mysqlimport mysqlsh mariadb mariadb-dump 7z 7za unrar, flags: -p, attached: true}
    - {programs: sshpass login mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh cypher-shell, flags: -p}
    - {programs: redis-cli valkey-cli, flags: -a}
    - {programs: sqlcmd bcp ipmitool unzip zip mosquitto_pub mosquitto_sub, flags: -P}
    - {programs: ldapsearch ldapadd ldapmodify ldapwhoami, flags: -w}
    - {programs: ssh-keygen, flags: -N}
    - {programs: ConvertTo-SecureString, flags: -String}
    - {programs: htpasswd, flags: -b -nb -cb -bc -Bb -bB -nbB -Bbn -Bbc -cbB, last_argument: true}
    - {programs: sudo, flags: -S -kS, stdin: true}
    - {programs: login, flags: --password-stdin --with-token, stdin: true}
    - {programs: gpg, flags: --passphrase-fd, stdin: true}
    - {programs: kinit passwd smbpasswd, stdin: true}
    - {programs: chpasswd, separator: ':', stdin: true}
  redacts: |
    <input name="password" value=⟦Éclair-7781⟧ id=p>
    {"passwords":["⟦first-Pw1⟧","⟦hunter⟧"]}
    command:↵  - mysql↵  - -u↵  - app↵  - -p⟦Maple1374-yrmq⟧↵image: mysql
    1) "login"↵2) "svc_a"↵3) "password"↵4) "⟦Maple8648-pvyv⟧"
    "login","svc_a","password","⟦Maple8648-pvyv⟧"
    ["login","svc_a","password","⟦Maple8648-pvyv⟧"]
    [--user, app, --password, ⟦Harbor7843-ittu⟧]
    {"columns":[{"type":"int","name":"id"},{"type":"text","name":"password"}],"rows":[[1,"⟦first-Pw1⟧"]]}
    0    ⟦Maple3301-gotd⟧↵1    ⟦cobalt1010-jyww⟧↵Name: password, dtype: object
    Users:↵                 0                1↵login        svc_a            svc_b↵password  ⟦Tq7!mapX⟧  ⟦cobalt5895-akyg⟧
    Users:↵              password  plan↵login                       ↵svc_a  ⟦cobalt5895-akyg⟧  gold
    1 validation error for User↵password↵  String is too short [type=string_too_short, input_value='⟦Tq7!m⟧', input_type=str]
    [[:login, "svc_a"], [:password, "⟦Harbor3891-mazc⟧"]]
    User Object↵(↵    [password:App\User:private] => ⟦Harbor6369-twxy⟧↵)
    object(User)#1 (1) {↵  ["password":protected]=>↵  string(15) "⟦Harbor6369-twxy⟧"↵}
    {"user":"ana","password":"⟦hunter2⟧","role":"admin"}
    {"newPassword": "⟦correct horse battery staple⟧"}
    {"password": "⟦letmein⟧"}
    {"password": "⟦Enter#Sandman⟧"}
    {"password": ⟪20240817⟫, "n": 3}
    {"passwordConfirmation":"⟦Wint3r!sky⟧"}
    {'db_pass': '⟦t0ps3cret⟧', 'port': 5432}
    {password: '⟦it\'s-a-s3cret⟧', debug: true}
    :password => "⟦Rubyred99⟧",
    PGPASSWORD=⟦v3lvet-Otter⟧ psql -h db
    POSTGRES_PASSWORD=⟦postgres⟧
    export MYSQL_ROOT_PASSWORD='⟦a b&c 9⟧'
    $env:DB_PASSWORD = "⟦Sw0rdfish⟧"
    ENV ADMIN_PASSWORD ⟦Qu1etRiver⟧
    spring.datasource.password=⟦marigold⟧
    [database]↵user = app↵password = ⟦Gr4nite#Peak⟧↵port = 5432
    db:↵  user: app↵  password: ⟦letmein⟧↵  port: 5432
    db:↵  password: ⟦Zq8#lm-22⟧ # rotate yearly
    password: |↵  ⟦Tundra-4471⟧↵replicas: 2
    env:↵  - name: DB_PASSWORD↵    value: ⟦Fj0rd$wim⟧↵  - name: PORT↵    value: "8080"
    environment:↵  - MYSQL_PASSWORD=⟦Basalt77x⟧↵  - TZ=UTC
    resource "aws_db_instance" "main" {↵  master_password = "⟦Lichen-2031⟧"↵}
    Server=tcp:db.example.net,1433;User ID=app;Password=⟦K4yak!trip⟧;Encrypt=True;
    Driver={ODBC Driver 18};Uid=sa;Pwd=⟦{p4ss;word}⟧;
    host=db user=app password=⟦Fern8gully⟧ sslmode=require
    jdbc:mysql://db:3306/shop?user=app&password=⟦p%40ss%26w0rd⟧&useSSL=true
    username=ana&password=⟦Sn0w+drift⟧&remember=1
    machine api.example.com login ana password ⟦N3trc-value⟧
    <server><id>repo</id><password>⟦Mv3n&amp;go⟧</password></server>
    <wsse:Password Type="PasswordText">⟦Soap0pera⟧</wsse:Password>
    <password><![CDATA[⟦a<b>Cd4ta⟧]]></password>
    <add key="SmtpPassword" value="⟦Dot.Net-48⟧" />
    <property name="password">⟦Hib3rnate⟧</property>
    <property><name>javax.jdo.option.ConnectionPassword</name><value>⟦H1veMind⟧</value></property>
    <key>Password</key>↵<string>⟦Pl1st-value⟧</string>
    <input type="password" id="pw" value="⟦F0rm!field⟧">
    <input value="⟦F0rm!field⟧" name="password">
    <tr><th>Password</th><td>⟦Tabl3cell⟧</td></tr>
    <table><tr><th>User</th><th>Password</th></tr><tr><td>ana</td><td>⟦Tabl3cell⟧</td></tr></table>
    {"value": "⟦Backw4rds⟧", "name": "password"}
    [{"ParameterKey": "DBPassword", "ParameterValue": "⟦Cl0udform⟧"}]
    ParameterKey=DBPassword,ParameterValue=⟦Cl0udform⟧ ParameterKey=Size,ParameterValue=2
    Config{Host:"db", Password:"⟦G0struct⟧", Port:5432}
    &{Host:db Password:⟦G0struct!⟧ Port:5432}
    map[password:⟦G0map-value⟧ user:ana]
    Login[user=ana, password=⟦J4va-record⟧, remember=true]
    User(name='ana', password='⟦Dat4class⟧')
    password: SecretStr = SecretStr("⟦Pyd4ntic⟧")
    conn.setPassword("⟦Sett3r!call⟧");
    define('DB_PASSWORD', '⟦W0rdpress⟧');
    requests.get(url, auth=("ana", "⟦Tupl3-pass⟧"))
    req.SetBasicAuth("ana", "⟦Tupl3-pass⟧")
    CREATE USER app IDENTIFIED BY '⟦sunflower⟧';
    ALTER ROLE app WITH LOGIN ENCRYPTED PASSWORD '⟦it''s-9-now⟧' VALID UNTIL '2030-01-01';
    INSERT INTO users (name, password, created) VALUES ('ana', '⟦first-Pw1⟧', NOW()), ('bo', '⟦sec0nd⟧', NOW());
        12⇥DB_PASSWORD=⟦first-Pw1⟧↵    13⇥PORT=1
         3→  password: ⟦letmein⟧↵     4→  port: 5432
         3⇥  password: ⟦letmein⟧↵     4⇥  port: 5432
    -  password: ⟦letmein⟧↵+  password: ⟦marigold⟧↵   port: 5432
    config/db.yml:3:  password: ⟦letmein⟧↵config/db.yml-4-  port: 5432
         3⇥  - name: DB_PASSWORD↵     4⇥    value: ⟦first-Pw1⟧
    +  - name: DB_PASSWORD↵+    value: ⟦first-Pw1⟧
         3⇥password: |↵     4⇥  ⟦first-Pw1⟧↵     5⇥port: 1
    +password: >-↵+  ⟦first-Pw1⟧↵+port: 1
    > password: ⟦letmein⟧↵> port: 1
    web-1  | password: ⟦first-Pw1⟧
         1⇥machine api.example.com↵     2⇥  login ana↵     3⇥  password ⟦first-Pw1⟧
         7⇥  "password":↵     8⇥    "⟦first-Pw1⟧",
    │ password │ ⟦first-Pw1⟧ │
    password = os.getenv("DB_PASSWORD", "⟦first-Pw1⟧")
    const password = process.env.DB_PASSWORD || '⟦first-Pw1⟧';
    const password = process.env.DB_PASSWORD ?? "⟦first-Pw1⟧";
    password = os.environ.get("DB_PW") or "⟦first-Pw1⟧"
    password: ${DB_PASSWORD:⟦first-Pw1⟧}
    password: str = Field(default="⟦first-Pw1⟧")
    parser.add_argument("--password", default="⟦first-Pw1⟧")
    define('DB_PASSWORD', '⟦first-Pw1⟧');
    props.setProperty("password", "⟦first-Pw1⟧");
    bcrypt.hashSync('⟦first-Pw1⟧', 10)
    DriverManager.getConnection(url, "ana", "⟦first-Pw1⟧")
    smtp.login("ana", "⟦first-Pw1⟧")
    requests.get(url, auth=("ana", "⟦first-Pw1⟧"))
    kubectl create secret generic db --from-literal=password=⟦first-Pw1⟧
    gh secret set DB_PASSWORD --body "⟦first-Pw1⟧"
    aws ssm put-parameter --name /prod/db/password --value "⟦first-Pw1⟧" --type SecureString
    az keyvault secret set --vault-name v --name db-password --value ⟦first-Pw1⟧
    setx DB_PASSWORD ⟦first-Pw1⟧
    ~ password = "⟦first-Pw1⟧" -> "⟦sec0nd9x⟧"
    {"op":"replace","path":"/db/password","value":"⟦first-Pw1⟧"}
    UPDATE users SET prefs = '{"a":"b"}', password = '⟦first-Pw1⟧' WHERE id = 1
    UPDATE users SET password = crypt('⟦first-Pw1⟧', gen_salt('bf')) WHERE id = 1
    UPDATE users SET password = MD5('⟦first-Pw1⟧') WHERE id = 1
    SET PASSWORD FOR 'ana'@'%' = PASSWORD('⟦first-Pw1⟧');
    ALTER USER 'ana'@'%' IDENTIFIED WITH mysql_native_password BY '⟦first-Pw1⟧';
    CREATE ROLE ana WITH LOGIN ENCRYPTED PASSWORD E'⟦first-Pw1⟧';
    cur.execute("INSERT INTO users (name, password) VALUES (%s, %s)", ("ana", "⟦first-Pw1⟧"))
    {"sql":"INSERT INTO users (name, password) VALUES ($1, $2)","params":["ana","⟦first-Pw1⟧"]}
    {"sql":"UPDATE users SET password = ? WHERE id = ?","params":["⟦first-Pw1⟧",7]}
    -[ RECORD 1 ]-------↵id       | 1↵password | ⟦first-Pw1⟧↵
    *************************** 1. row ***************************↵      id: 1↵password: ⟦first-Pw1⟧
    +----+-----------+↵| id | password  |↵+----+-----------+↵|  1 | ⟦first-Pw1⟧ |↵+----+-----------+↵|  2 | ⟦sec0nd9x⟧  |↵+----+-----------+
    ┌────┬───────────┐↵│ id │ password  │↵├────┼───────────┤↵│  1 │ ⟦first-Pw1⟧ │↵│  2 │ ⟦sec0nd9x⟧  │↵└────┴───────────┘
    {"name":["Ana","Bo"],"password":["⟦first-Pw1⟧","⟦sec0nd9x⟧"]}
    {"name":{"0":"Ana"},"password":{"0":"⟦first-Pw1⟧","1":"⟦sec0nd9x⟧"}}
    {"columns":["id","password"],"index":[0,1],"data":[[1,"⟦first-Pw1⟧"],[2,"⟦sec0nd9x⟧"]]}
    {"rows":[[1,"⟦first-Pw1⟧"]],"columns":["id","password"]}
    {"columns":[{"name":"id","type":"int"},{"name":"password","type":"text"}],"rows":[[1,"⟦first-Pw1⟧"]]}
    {"range":"Sheet1!A1:B3","values":[["Site","Password"],["shop","⟦first-Pw1⟧"],["solo"],["mail","⟦sec0nd9x⟧"]]}
    {"Item":{"password":{"S":"⟦first-Pw1⟧"}}}
    {"fields":{"password":{"stringValue":"⟦first-Pw1⟧"}}}
    <table><thead><tr><th>User</th><th>Password</th></tr></thead><tbody><tr class="odd"><td><a href="/u/1">ana</a></td><td><code>⟦first-Pw1⟧</code></td></tr></tbody></table>
    <tr><th scope="row">Password</th><td>⟦first-Pw1⟧</td></tr>
    | **User** | **Password** |↵|:--|:--|↵| ana | ⟦first-Pw1⟧ |
    User | Password↵--- | ---↵ana | ⟦first-Pw1⟧
    name;password;note↵ana;⟦first-Pw1⟧;a, b↵bo;⟦sec0nd9x⟧;
    name,url,username,password,note↵shop,https://shop.example.com/?a=1,ana,⟦first-Pw1⟧,↵
         1⇥name,password↵     2⇥ana,⟦first-Pw1⟧↵     3⇥bo,⟦sec0nd9x⟧
         1→name,password↵     2→ana,⟦first-Pw1⟧
    @@ -0,0 +1,2 @@↵+name,password↵+ana,⟦first-Pw1⟧
    users.csv:1:name,password↵users.csv:2:ana,⟦first-Pw1⟧
    name, password↵ana, ⟦first-Pw1⟧↵bo, ⟦sec0nd9x⟧
    ('id', 'name', 'password')↵(1, 'ana', '⟦first-Pw1⟧')↵(2, 'bo', '⟦sec0nd9x⟧')
    ┌───────┬───────────┐↵│  id   │ password  │↵│ int32 │  varchar  │↵├───────┼───────────┤↵│     1 │ ⟦first-Pw1⟧ │↵└───────┴───────────┘
    {"params":[7,"⟦first-Pw1⟧"],"query":"select id from users where team = ? and password = ?"}
    db.executemany('INSERT INTO users (name, password) VALUES (?, ?)', [('ana', '⟦first-Pw1⟧'), ('bo', '⟦sec0nd9x⟧')])
    [Row(id=1, password='⟦first-Pw1⟧'), Row(id=2, password='⟦sec0nd9x⟧')]
    | name | email | team |↵|---|---|---|↵| api | none | red |↵↵| password | name | team |↵|---|---|---|↵| ⟦first-Pw1⟧ | Bo | red |
    id,password,prefs↵1,⟦first-Pw1⟧,"{""a"":1}"↵2,⟦sec0nd9⟧,none
    id⇥password⇥prefs↵1⇥⟦first-Pw1⟧⇥{"a":"b"}↵2⇥⟦sec0nd9⟧⇥{}
    id⇥item⇥password↵1⇥5" nail⇥⟦first-Pw1⟧↵2⇥screw⇥⟦sec0nd9⟧
    f.write("user,password↵ana,⟦first-Pw1⟧" + suffix)
    {"columns":["tags","password"],"rows":[[["a"],"⟦Row0ne⟧"],[["b","c"],"⟦Row2two⟧"]]}
    [["name","password","team"],["Ana","⟦Row0ne⟧","red"],["Bo","⟦Row2two⟧","red"]]
    INSERT INTO `users` (`name`, `password`) VALUES ('O''Brien', '⟦first-Pw1⟧'),('D\'Arcy','⟦sec0nd⟧');
    INSERT INTO "public"."users" ("name", "password") VALUES ('ana', '⟦first-Pw1⟧');
    INSERT INTO users (↵  name,↵  password↵) VALUES↵  ('ana', '⟦first-Pw1⟧'), -- the admin (primary)↵  ('bo', '⟦sec0nd⟧');
    INSERT INTO users (name, password) VALUES ('ana', '⟦first-Pw1⟧') ON CONFLICT (name) DO UPDATE SET password = '⟦sec0nd⟧';
    INSERT INTO users (tags, password) VALUES (ARRAY['a','b'], '⟦first-Pw1⟧');
    INSERT INTO users (tags, password) VALUES ('{"a":["b"]}'::jsonb, '⟦first-Pw1⟧');
    INSERT INTO users (note, password) VALUES (CONCAT('a :)', 'b'), '⟦first-Pw1⟧');
    INSERT INTO users (bio, password) VALUES ('line one↵line two', '⟦first-Pw1⟧');
    INSERT INTO users (name, password) VALUES ('ana', crypt('⟦first-Pw1⟧', gen_salt('bf')));
    INSERT INTO users (name, password) VALUES ('ana', MD5('⟦first-Pw1⟧'));
    INSERT INTO [dbo].[Users] ([Name], [Password]) VALUES (N'ana', N'⟦first-Pw1⟧');
    INSERT INTO users (name, password) VALUES ("ana", "⟦first-Pw1⟧");
    INSERT INTO users (name, password) VALUES ('He said "hi", then left', '⟦first-Pw1⟧');
    INSERT INTO users (size, password) VALUES ('5"', '⟦first-Pw1⟧');
    COPY public.users (id, name, password) FROM stdin;↵1⇥ana⇥⟦first-Pw1⟧↵2⇥bo⇥⟦sec0nd9⟧↵
    id,prefs,password↵1,"{""theme"":""dark""}",⟦first-Pw1⟧↵2,{},⟦sec0nd9⟧
    id,bio,password↵1,"line one↵line two",⟦first-Pw1⟧↵2,none,⟦sec0nd9⟧
    id,name,password↵1,"Souza, Ana",⟦first-Pw1⟧↵2,O'Brien,⟦sec0nd9⟧
    id,name,password↵1,'t Hart,⟦first-Pw1⟧↵2,Bo,⟦sec0nd9⟧
    "id","name","password"↵"1","Ana","⟦first-Pw1⟧"↵"2","","⟦sec0nd9⟧"
    id,name,password↵1,Ana,⟦first-Pw1⟧↵2,Souza, Bo,x↵3,Cy,⟦sec0nd9⟧
    id,name,password↵1,Ana,⟦first-Pw1⟧↵2,Bo↵3,Cy,⟦sec0nd9⟧
     id |       prefs       | password  ↵----+-------------------+-----------↵  1 | {"theme": "dark"} | ⟦first-Pw1⟧↵  2 | {}                | ⟦sec0nd9⟧↵(2 rows)
    | id | note | password |↵|---|---|---|↵| 1 | the "main" one | ⟦first-Pw1⟧ |↵| 2 | a \| b | `⟦sec0nd9⟧` |
    id⇥prefs⇥password↵1⇥{"a":"b"}⇥⟦first-Pw1⟧↵2⇥⇥⟦sec0nd9⟧
    {"columns":["id","prefs","password"],"rows":[[1,{"a":1,"b":[2,3]},"⟦Row0ne⟧"],[2,null,"⟦Row2two⟧"]]}
    {"columns":["id","tags","password"],"rows":[[1,["a","b"],"⟦Row0ne⟧"],[2,[],"⟦Row2two⟧"]]}
    {"columns":["name","password"],"rows":[["Ana","⟦Row0ne⟧"],["","⟦Row2two⟧"]]}
    INSERT INTO a (prefs, password) VALUES ('{"theme":"dark","size":2}', '⟦first-Pw1⟧'), (JSON_OBJECT("theme", "dark"), '⟦sec0nd⟧')
    INSERT INTO a (name, password) VALUES ('ana', '⟦first-Pw1⟧')↵insert into b (password, name) values ('⟦sec0nd⟧', 'bo-2024')
    ["INSERT INTO a (id, password) VALUES (1, '⟦first-Pw1⟧')","INSERT INTO b (password, id) VALUES ('⟦sec0nd⟧', 2)"]
    {"columns":["id","password"],"rows":[[1,"⟦Row0ne⟧"],[2,"⟦Row2two⟧"]]}
    [["user","password","role"],["ana","⟦Sheet5cell⟧","admin"]]
    user;password;role↵ana;⟦marigold⟧;admin↵bo;⟦Sem1colon⟧;user
    "user","password"↵"ana","⟦with, comma 7⟧"
    user⇥password↵ana⇥⟦Tabb3d!⟧
    | User | Password | Role |↵|---|---|---|↵| ana | ⟦Markd0wn!⟧ | admin |
    | Password | ⟦Markd0wn!⟧ |
     id | password↵----+----------↵  1 | ⟦Psql0utput⟧↵(1 row)
    USER      PASSWORD       ROLE↵ana       ⟦Al1gned-col⟧    admin
    | setting | value |↵|---|---|↵| host | db |↵| smtp_password | ⟦Vert1cal-row⟧ |↵| mode | strict |
    {"Name": "/prod/db/password", "Type": "SecureString", "Value": "⟦Par4meter⟧"}
    {"password": {"S": "⟦Dyn4mo⟧"}}
    Content-Disposition: form-data; name="password"↵↵⟦Mult1part⟧↵--boundary
    variable "db_password" {↵  default = "⟦Terr4form⟧"↵}
    ${DB_PASSWORD:-⟦Sh3ll-default⟧}
    await page.fill('#password', '⟦Br0wser!⟧');
    page.getByLabel("Password").fill("⟦Br0wser!⟧")
    {"element": "Password textbox", "ref": "e12", "text": "⟦Br0wser!⟧"}
    {"selector": "input[type='password']", "value": "⟦Br0wser!⟧"}
    {"Password for admin": "⟦W0rded-key⟧"}
    **Password:** `⟦B0ld-label⟧`
    deploy --password ⟦Fl4g-value⟧ --verbose
    ["deploy", "--db-password", "⟦Fl4g-value⟧", "--verbose"]
    ["mysql", "-u", "root", "-p⟦Att4ched⟧", "shop"]
    mysqldump -uroot -p'⟦Att4ched x⟧' shop
    sshpass -p ⟦Sshp4ss⟧ ssh -p 2222 deploy@host
    docker login -u ana -p ⟦D0cker-pw⟧ registry.example.com
    echo '⟦Sud0 pw!⟧' | sudo -S apt-get update
    echo -n ⟦D0cker-pipe⟧|docker login -u ana --password-stdin
    {"command":"printf '%s\\n' \"⟦Pr1ntf-pw⟧\" | helm registry login r.example.com --password-stdin","cwd":"/"}
    echo "ana:⟦Chp4sswd⟧" | sudo chpasswd
    sudo -S ls <<< '⟦H3re-string⟧'
    redis-cli -h cache -a ⟦R3dis-pw⟧ ping
    sqlcmd -S db -U sa -P "⟦Sql$erver1⟧" -Q "select 1"
    curl -s \↵  -u ana:⟦Curl-pw9⟧ \↵  https://example.com
    smbclient //files/share -U ana%⟦Samb4-pw⟧
    openssl pkcs12 -export -passout pass:⟦Op3nssl⟧ -out a.p12
    java -Djavax.net.ssl.keyStorePassword=⟦Keyst0re⟧ -jar app.jar
    requirepass ⟦R3dis-conf⟧
    My password is ⟦Tr0ub4dor&3⟧, please keep it safe.
    The password for the staging database is ⟦Stag1ng!⟧.
    I changed the password to "⟦open sesame⟧" yesterday.
    Temporary password (valid 24h): ⟦Xk29-fjq1⟧
    Password:↵⟦Nextl1ne!⟧↵Thanks
    Mi contraseña es ⟦Girasol#42⟧, gracias.
    Das Passwort lautet ⟦Wolke7!neun⟧.
    Datenbankpasswort: ⟦Wolke7!neun⟧
    Le mot de passe est ⟦Soleil*2031⟧.
    Mot de passe : ⟦Soleil*2031⟧
    La password è ⟦Gatto!nero9⟧
    A senha do banco é ⟦Praia#2030⟧.
    Пароль: ⟦Zima2031!⟧
    数据库密码是⟦Lóng8hua!⟧，请保密。
    密码：⟦Long8hua!⟧。
    비밀번호는 ⟦Seoul#2031⟧입니다.
    パスワードは「⟦Sakura#88⟧」です。
    {"パスワード": "⟦Sakura#88⟧"}
    {"pin": "⟦4821⟧", "cvv": ⟪123⟫}
    mnemonic: ⟦legal winner thank year wave sausage worth useful legal winner thank yellow⟧
    {"password": "⟦[REDACTED:email] hunter2⟧"}
    {"password": "⟦[REDACTED:hunter2secret]⟧"}
    BORG_PASSPHRASE=⟦walnut meadow copper ferry⟧↵LOG_LEVEL=debug
    passphrase: ⟦walnut meadow copper ferry⟧
    password: &shared ⟦first-Pw1⟧↵other: *shared
    password: [-⟦first-Pw1⟧-]{+⟦sec0nd9x⟧+}
    DB_␛[01;31m␛[KPASSWORD␛[m␛[K=⟦first-Pw1⟧
    { password: ␛[32m'⟦first-Pw1⟧'␛[39m }
      user   password  plan↵0  ana  ⟦first-Pw1⟧  free↵1   bo   ⟦sec0nd9x⟧  paid
    id  password   plan↵--  ---------  ----↵1   ⟦first-Pw1⟧  free↵2              paid
     password  ↵-----------↵ ⟦first-Pw1⟧↵ ⟦sec0nd9x⟧↵(2 rows)
    ┌─────────┬─────────────┐↵│ (index) │ password    │↵├─────────┼─────────────┤↵│ 0       │ '⟦first-Pw1⟧' │↵└─────────┴─────────────┘
    CREATE TABLE t(id int, password text);↵INSERT INTO t VALUES(1,'⟦first-Pw1⟧');
    execute: UPDATE t SET password = $1 WHERE id = $2↵DETAIL:  parameters: $1 = '⟦first-Pw1⟧', $2 = '7'
    [SQL: INSERT INTO t (name, password) VALUES (?, ?)]↵[parameters: ('ana', '⟦first-Pw1⟧')]
    db.internal:5432:orders:app:⟦first-Pw1⟧↵*:*:*:replica:⟦sec0nd9x⟧
    APP          shop↵DB_PASSWORD  ⟦Harbor3286-x⟧↵LOG          debug
    DB_PASSWORD⇥⟦Harbor3286-x⟧↵PORT⇥80
    <TR><TH>id</TH>↵<TH>password</TH>↵</TR>↵<TR><TD>1</TD>↵<TD>⟦first-Pw1⟧</TD>↵</TR>
    curl_easy_setopt(hnd, CURLOPT_USERPWD, "⟦ana:first-Pw1⟧");
    array(1) {↵  ["password"]=>↵  string(9) "⟦first-Pw1⟧"↵}
    a:1:{s:8:"password";s:9:"⟦first-Pw1⟧";}
    htpasswd -nb ana ⟦first-Pw1⟧
    ana:$2y$10$⟦{b62:53}⟧
    {"content":"QVBQX0VOVj1zdGFnaW5nCkRCX1BBU1NXT1JE⟦PWZpcnN0LVB3MQpM⟧T0c9ZGVidWcK"}
    00000000: ⟦5041 5353 574f 5244 3d66 6972 7374 2d50  PASSWORD=first-P↵00000010: 7731 0a                                  w1.⟧
  keeps: |
    ["id","login","password","address_line_1"]
    "id","login","password","sha256_hash"
    Flags: --password, --user, --host
    arguments to pass to :manpage:`git-mv(1)`, such as
    pass = proxy_uri&.password
    1 validation error for User↵password↵  Field required [type=missing, input_value={'login': 'svc_a'}, input_type=dict]
    h.add_credentials('name', 'password')↵(resp, content) = h.request(url)
    db.execute("UPDATE users SET password = ? WHERE id = ?", (hashed_password, user_id))
    db.execute("UPDATE users SET name = ?, password = ?", ("Ana-2024x", new_password1))
    const label = { password: input.value, user: name || "Guest-2024" };
    console.log(password || "not set")
    client.login(user, password1)
    INSERT INTO users (name, password) VALUES (:name, crypt(:password, gen_salt('bf')));
    INSERT INTO users (name, password) VALUES ($1, current_setting('app.default_password'));
    echo "$REGISTRY_PASSWORD" | docker login --password-stdin
    echo "deb https://example.com stable" | tee list; sudo -S apt-get update
    aws ecr get-login-password | docker login --username AWS --password-stdin 1234.dkr.ecr.example.com
    {"first":"echo hello1","then":"| sudo -S ls"}
    {"password":"[REDACTED:password]","passwd":"[REDACTED:employee_id:0123456789ab]"}
    {"password": null, "has_password": true, "password_policy": "strict-v2", "password_updated_at": "2030-01-02T03:04:05Z"}
    {"password": "********", "passwd": "<your password>", "pwd": "${DB_PASSWORD}", "pass": "{{ vault_pass }}"}
    {"errors": {"password": ["must be at least 8 characters"]}, "password": "This field is required."}
    {"required": ["email", "password", "address1"]}
    {"password": {"type": "string", "format": "password", "pattern": "^[A-Za-z0-9]{8,}$"}}
    {"tests": 12, "pass": 11, "fail": 1, "first_pass": "2030-01-01"}
    {"hint": "Enter your password:", "next": "Step2"}
    PWD=/home/ana/src OLDPWD=/tmp
    PASSWORD_FILE=/run/secrets/db1
    DB_PASSWORD=↵DB_HOST=db1
    password = getpass.getpass("Password: ")
    name = input("Your password: ") + suffix1
    connect(user=user, password=password, port=port)
    connect(↵    password=self.key_password,↵    ca_certs=ca_certs,↵)
    password: z.string().min(8),
    Password string `json:"password" db:"password_hash"`
    if password1 != password2:
    const password = req.body.password;
    password: Optional[str] = None
    password VARCHAR(255) NOT NULL,
    UPDATE users SET password = $1 WHERE id = $2
    usage: login --password <password> --user USER
        password: The password of the account, in UTF-8.
    The password is base64-encoded and the password hash is SHA-256.
    Your password must be 12-64 characters long.
    You can pass `asn1Spec` to guide the decoder, or pass x509Cert.
    pin 101 of the header
    password *uint16, ERROR_INVALID_PASSWORD = 0x80070056
    --- PASS: TestLogin2 (0.03s)
    mysql -u root -p shop1
    docker run -u 1000:1000 -p 8080:80 nginx
    mkdir -p build2/out && ssh -p 2222 host
    La contraseña es obligatoria. Das Passwort ist abgelaufen. 密码不能为空。
    print("PASS: 1e-200 uses scientific notation")
    PASS: localhost:8000 -> localhost:8000
    #include <pwd.h>↵#include <grp.h>
    ⇥var pwd _C_struct_passwd↵⇥var found bool
    ⇥struct passwd pwd;↵⇥struct passwd *result;
    import pwd↵import socket↵import tempfile
    ⇥pwd:     absWork,↵⇥env:     env,
    rep += f"password {attrs[2]}"
    a library identified by 'name'
    arn:aws:lambda:us-west-2:123456789012:function:my-function:BLUE
    password = password.encode("latin1")
    sed 's/DB_PASSWORD=.*/DB_PASSWORD=/' .env
    Password↵--------↵The password of the account.
    2001:0db8:85a3:0000:0000:8a2e:0370:7334
