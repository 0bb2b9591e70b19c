// Patterns for normalised text (see normalize in survey.js). One line holds one idea or one language.

/** @param {...RegExp} patterns */
function anyOf(...patterns) {
  return new RegExp(patterns.map((pattern) => pattern.source).join("|"));
}

/** Asks the visitor to prove that they are a person. */
export const HUMAN_TEST = anyOf(
  /(you are|you're|are you|i am|i'm) (not |really |actually )?(an? )?(real )?(human|robot|bot)\b/,
  /(you are|you're|are you) a real (person|visitor|user)|\bnot a (ro)?bot\b|bot or (not|human)|your human side/,
  /\b(human|bot|robot) (verification|check)\b|anti-?bot (test|challenge)|(prove|verify) your humanity/,
  /(complete|solve|pass) (the|this|a) (following |quick )?(security check|(re|h)?captcha|challenge below)/,
  /solve (the|this) (puzzle|challenge) (below|to)|(enter|type) the (characters|letters|text|code) (you see|shown|in the)/,
  /press (&|and) hold (the button )?to confirm|(slide|swipe|drag)\b.{0,30} to (verify|complete the puzzle)/,
  /click the button below to continue shopping|pardon our interruption|made us think you (were|are) a bot/,
  /人机(身份)?验证|人機驗證|(完成|进行|進行|通过)(下方|以下|下列)?(安全)?(验证|驗證)|(拖动|滑动|按住|拖動).{0,6}(滑块|滑塊)/,
  /(是|不是)(真人|机器人|機器人|人类)|验证码(以|后)继续|输入(图中|下图|图片中)|依次点击/,
  /ロボットでは(ない|ありません)|人間であること|로봇이 아(닙|님|니)|사람인지 확인|자동 ?입력 방지/,
  /(вы|я) не (робот|бот)|(вы|ви) (человек|людина)|(ви|я) не робот|а не робот|введите (символы|код с картинки)/,
  /(kein|ein) (roboter|bot|mensch) (sind|bist)|(sind sie|bist du|ich bin) (ein mensch|kein roboter)/,
  /(êtes|es|suis)(-vous)? (bien )?(pas )?(un )?(être )?(robot|humain)|non pas à un robot/,
  /(eres|es|soy|é|és|sou) (un |um )?(ser )?(robot|robô|humano)|(sei|sono|essere) (un )?(essere )?(robot|umano)/,
  /(geen robot|een mens) ben|jeste[sś] (robotem|człowiekiem)|(robot olmadığ|insan olduğ)|nejste robot|inte är en robot/,
  /bukan robot|anda (adalah )?manusia|không phải (là )?(người máy|robot)|لست (برنامج )?روبوت|أنك إنسان|ไม่ใช่(หุ่นยนต์|บอท)/,
);

/** Says that the browser is being checked, with nothing for the visitor to do. */
export const BROWSER_TEST = anyOf(
  /(checking|verifying|validating|testing) (that )?your (browser|connection|device)|browser (verification|integrity check)/,
  /(site )?connection is secure|security of your connection|your request is being verified|verifying you are human/,
  /making sure you're not a bot|performing security verification|ddos protection by|(javascript|js) and cookies to continue/,
  /(检查|检测|验证|檢查)(您|你)的(浏览器|瀏覽器)|浏览器安全检查|正在进行安全(检测|验证)|ブラウザを確認|브라우저를 확인/,
  /провер\S+ (ваш\S* )?браузер|browser wird (über|ge)prüft|vérification de votre navigateur/,
  /(comprobando|verificando) (tu|su|seu|o seu) navegador|sprawdzanie przeglądarki/,
);

/** Refuses the visitor. */
export const REFUSAL = anyOf(
  /access (to (this|the) \w+ )?(is |was |has been )?(temporarily )?(denied|blocked|forbidden|restricted|suspended)/,
  /(you|your (ip|ip address|request|access|network|connection))('ve| have| has| are| is| was) (been |being )?(temporarily )?(blocked|banned|rate.?limited|flagged)/,
  /(request|requested url) (was |has been )?(blocked|rejected|unsuccessful)|(banned|blocked) your (ip|access)/,
  /(don't|do not) have permission to (access|view)|not (authori[sz]ed|allowed) to (access|view)|403 (- )?forbidden/,
  /too many requests|(rate|request) limit (exceeded|reached)|exceeded (a |the |your )?\w* ?rate limit/,
  /(not available|unavailable|blocked) (in|from) your (country|region)|unavailable for legal reasons|undeclared automated tool/,
  /(访问|请求|操作|訪問)(过于|太|過於)(频繁|頻繁|快)|(拒绝|禁止|拒絕)(访问|訪問|存取)|(访问|请求|存取)(已)?(被拒|受限|被拦截|被阻断)|限制本次访问/,
  /アクセスが(拒否|制限|ブロック)|(접근|액세스|접속)[이가]? ?(거부|차단|제한)/,
  /доступ (\S+ ){0,3}(запрещ|огранич|заблок|заборон)|слишком много запросов/,
  /zugriff (wurde )?(verweigert|gesperrt|blockiert)|zu viele anfragen|accès (a été )?(refusé|interdit|bloqué)|trop de requêtes/,
  /(acceso|acesso|accesso) (denegado|negado|negato|bloqueado|bloccato)|demasiadas (solicitudes|peticiones)|troppe richieste/,
  /toegang geweigerd|odmowa dostępu|dostęp zabroniony|erişim (engellendi|reddedildi)|åtkomst nekad|přístup odepřen/,
  /akses ditolak|truy cập bị từ chối|تم رفض الوصول/,
);

/** Gives the visitor's traffic as the reason. */
export const SUSPICION = anyOf(
  /(unusual|suspicious|automated|abnormal) (traffic|activity|requests?|queries|access|behaviou?r)\b.{0,40}\b(you|your)\b/,
  /(detected|noticed) (some )?(unusual|suspicious|automated|abnormal)|requests (coming )?from your (ip|network|computer)/,
  /(网络|環境|环境|流量|访问|请求|行为)(存在|出现)?异常|异常(流量|访问|请求)|通常と異なるトラフィック|비정상적인 (접근|트래픽)/,
  /ungewöhnliche\w* (datenverkehr|aktivität)|(trafic|activité) (inhabituel|suspect|exceptionnel)/,
  /(tráfico|tráfego|actividad|atividade) (inusual|incomum|sospech|suspeit)|похожи на автоматические|подозрительн\S+ (трафик|активн)/,
);

/** Titles and headings that name a check, when they say nothing else. */
export const CHECK_TITLE = anyOf(
  /^(security|browser|visitor|bot|user) (check|checkpoint|verification|challenge|validation)( required)?$/,
  /^(verification required|attention required|one more step|client challenge|challenge validation|captcha)$/,
  /^\S+( \S+){0,2} (captcha|security checkpoint)$|^captcha (check|challenge|verification|required)$/,
  /^.{0,6}(安全验证|安全驗證|访问验证|验证中心|验证码中间页|验证码拦截|滑动验证)$|^(ой|вы не робот)$/,
  /^(sicherheits(über)?prüfung|vérification de sécurité|verificación de seguridad|проверка безопасности)$/,
);

/** Titles of pages that wait while a script checks the browser. */
export const WAIT_TITLE = anyOf(
  /^(just a moment|one moment, please|you are being redirected|ddos-guard|sina visitor system)$/,
  /^(nur einen moment|un instant|un momento|um momento|even geduld|один момент|请稍候|しばらくお待ちください)$/,
);

export const REFUSAL_TITLE = /^((error )?(403|429|451):? ?)?(forbidden|blocked|banned|rate limited)$|^(error )?(403|429)$/;

/** What block pages print so that the site's owner can find the request. */
export const INCIDENT =
  /\b(ray|incident|reference|support|request|event|block) ?(id\b|#|number)|\b(your|client) ip\b|ip address:|(您|你)的 ?ip|ваш ip/;

export const SIGN_IN = anyOf(
  /\b(sign|log)(ing)?[ -]?(in|on)\b|\bauthenticate\b|authentication service/,
  /登录|登入|登錄|登陆|ログイン|サインイン|로그인|войти|войдите|вход(?![а-я])|увійти|вхід|авторизац/,
  /anmeld|einloggen|connexion|connecte[rz]|identifie[rz]|iniciar? sesión|inicio de sesión|\bingres[ae]r?\b|\bacced[ei]r\b|\bentrar\b/,
  /iniciar sessão|\baccedi\b|inloggen|aanmelden|zaloguj|logowanie|giriş|logga in|logg? in[nd]|kirjaudu|přihl[aá]|bejelentkez/,
  /\bmasuk\b|đăng nhập|تسجيل الدخول|เข้าสู่ระบบ|σύνδεση|התחבר/,
);

/** Says that the content needs a sign-in. */
export const SIGN_IN_DEMAND = anyOf(
  /(sign|log) ?in (or \w+( \w+){0,2} )?to (continue|view|see|access|read|proceed)|(login|sign.in|authentication) (is )?required/,
  /(must|need to|have to) (be )?(sign|log)(g?ed)?[ -]?in(?! to (post|comment|reply|leave|vote|rate))|session (has )?expired/,
  /请先?登录后?(查看|继续|访问|再)|请先登录|登录后(才能|即可|可)?(查看|继续|访问)|需要登录|扫码登录|ログインが必要|로그인이 필요/,
  /необходимо (войти|авторизоваться)|войдите, чтобы|anmeldung erforderlich|melden sie sich an, um/,
  /connectez-vous pour|vous devez (vous connecter|être connecté)|inici[ae] sesión para|faça login para|accedi per/,
);

export const PROVIDER_BUTTON = /^(continue|(sign|log) ?in) (with|via|using) |^(use |continue with )(sso|single sign)/;
/** A page about signing in, such as a log or a help page. */
export const ABOUT_SIGN_IN =
  /^(how|why|can't|about)\b|history|attempts|activity|events|settings|success|complete|statistics|help|日志|记录|成功|设置|如何/;
export const SECOND_STEP = /two.(factor|step)|2.step|\b2fa\b|authenticator|两步验证/;

/** What a form that looks like a sign-in may be for instead. */
export const OTHER_PURPOSE = anyOf(
  /sign ?up|regist|\bjoin\b|create\b.{0,20}\b(account|password|profile)|get started|free trial|subscri|newsletter/,
  /(change|reset|update|new|set|recover|forgot)\b.{0,10}password|password (reset|recovery|generator|strength)|reset link/,
  /check ?out|place order|\bpay\b|\bsave\b|\bdelete\b|\bsearch\b|\btrack\b|\binvite\b|settings/,
  /注册|註冊|订阅|保存|(修改|重置|找回)密码|新規登録|会員登録|회원가입|регистр|подписа/,
  /konto (erstellen|anlegen)|abonn|inscri|créer|crear|criar|cadastr|iscriv|zarejestruj/,
);
