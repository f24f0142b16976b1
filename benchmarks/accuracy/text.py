"""Seeded pseudo-text in several languages and scripts, with the few real words that every site has."""

import random
from functools import cache
from itertools import accumulate

_LABELS = "home|about|contact|privacy|next|previous|page|search|more|missing|nothing"
# For each language: its labels, its commonest words, and the two halves of its syllables.
_LANGUAGES = {
    "en": (
        "Home|About us|Contact|Privacy|Next|Previous|Page|Search|Read more|We could not find that page|No results",
        "the of and to a in is that for with",
        "b c d f g h l m n p r s t w st br ch sh", "a e i o ar en ing ow er ight and est",
    ),
    "de": (
        "Startseite|Über uns|Kontakt|Datenschutz|Weiter|Zurück|Seite|Suche|Weiterlesen|"
        "Diese Seite gibt es leider nicht|Keine Treffer",
        "der die und in den von zu das mit ist",
        "b d f g h k l m n r s t w z sch st", "a e ei au en er ung ich ü ö ach and",
    ),
    "fr": (
        "Accueil|À propos|Contact|Confidentialité|Suivant|Précédent|Page|Recherche|Lire la suite|"
        "Cette page est introuvable|Aucun résultat",
        "de la le et les des en un du pour",
        "b c d f j l m n p r s t v ch pr", "a e é i ou on eau ai eur an in oi",
    ),
    "es": (
        "Inicio|Quiénes somos|Contacto|Privacidad|Siguiente|Anterior|Página|Buscar|Leer más|"
        "No encontramos lo que buscas|Sin resultados",
        "de la que el en y los del se por",
        "b c d f g l m n ñ p r s t v ll", "a e i o u ar os ía en ue al ón",
    ),
    "pl": (
        "Strona główna|O nas|Kontakt|Prywatność|Następna|Poprzednia|Strona|Szukaj|Czytaj dalej|"
        "Nie ma takiej strony|Brak wyników",
        "w i na z się do nie że to jest",
        "b cz d g k ł m n p rz s sz t w z", "a e i o u y ą ę ie ów ak em",
    ),
    "tr": (
        "Ana sayfa|Hakkımızda|İletişim|Gizlilik|Sonraki|Önceki|Sayfa|Ara|Devamını oku|"
        "Aradığınız sayfa bulunamadı|Sonuç yok",
        "ve bir bu da için ile çok daha en gibi",
        "b ç d g h k l m n r s ş t y z", "a e ı i o ö u ü ar ek in ır",
    ),
    "ru": (
        "Главная|О нас|Контакты|Конфиденциальность|Далее|Назад|Страница|Поиск|Читать далее|"
        "Такой страницы не существует|Ничего не найдено",
        "и в не на с что по как из для",
        "б в г д ж з к л м н п р с т ч ст", "а е и о у ы я ов ен ий ать ор",
    ),
    "el": (
        "Αρχική|Σχετικά|Επικοινωνία|Απόρρητο|Επόμενη|Προηγούμενη|Σελίδα|Αναζήτηση|Περισσότερα|"
        "Η σελίδα δεν βρέθηκε|Κανένα αποτέλεσμα",
        "και το να η της του με για την από",
        "β γ δ θ κ λ μ ν π ρ σ τ φ χ", "α ε η ι ο ω ου αι ά ί όν ερ",
    ),
    "ar": (
        "الرئيسية|من نحن|اتصل بنا|الخصوصية|التالي|السابق|صفحة|بحث|اقرأ المزيد|الصفحة غير موجودة|لا توجد نتائج",
        "في من على أن إلى عن مع هذا التي كان",
        "ب ت ج ح د ر س ش ص ع ف ق ك ل م ن", "ا و ي ال ار ون ين ر م ل",
    ),
    "hi": (
        "मुखपृष्ठ|हमारे बारे में|संपर्क|गोपनीयता|अगला|पिछला|पृष्ठ|खोज|और पढ़ें|यह पृष्ठ नहीं मिला|कोई परिणाम नहीं",
        "के है में की और से का को पर यह",
        "क ग च ज त द न प ब म य र ल व स ह", "ा ि ी ु े ो ार ान ित र",
    ),
    "th": (
        "หน้าแรก|เกี่ยวกับเรา|ติดต่อ|ความเป็นส่วนตัว|ถัดไป|ก่อนหน้า|หน้า|ค้นหา|อ่านต่อ|ไม่พบหน้าที่ต้องการ|ไม่พบผลลัพธ์",
        "ที่ และ ของ ใน การ เป็น มี ได้ ให้ ว่า",
        "ก ข ค ง จ ช ด ต ท น บ ป พ ม ร ล ส", "า ี ู ำ ัน าง อง ิน าม ุด",
    ),
    "ko": (
        "홈|회사 소개|문의|개인정보|다음|이전|페이지|검색|더 보기|페이지를 찾을 수 없습니다|결과가 없습니다",
        "그 이 및 수 등 더 또 한 것 잘",
        "가 나 다 마 바 사 자 하 고 노 도 소 주 기 미", "은 를 의 에 로 한 정 상 리 문 학 원",
    ),
    "ja": (
        "ホーム|会社概要|お問い合わせ|プライバシー|次へ|前へ|ページ|検索|続きを読む|"
        "お探しのページは見つかりませんでした|該当する結果はありません",
        "の に は を た が で て と も",
        "山 川 海 空 花 風 雨 道 町 駅 店 本 旅 春 秋 光", "き く し り め い 田 野 色 物 人 見",
    ),
    "zh": (
        "首页|关于我们|联系我们|隐私政策|下一页|上一页|页|搜索|阅读全文|您访问的页面不存在|没有找到结果",
        "的 是 在 了 和 有 为 这 与 也",
        "天 地 山 水 工 文 学 生 市 新 大 高 发 电 海 中", "业 化 家 力 场 品 车 安 明 成 理 风",
    ),
}  # fmt: skip
_UNSPACED = {"ja": "。", "zh": "。", "th": " "}  # each with what ends its sentences
_WORDS = 4000
_ZIPF = list(accumulate(1 / (rank + 3) for rank in range(_WORDS)))


class Text:
    """A writer of one language. The same key always gives the same text."""

    def __init__(self, language: str, seed: str = "") -> None:
        self.language, self._seed = language, seed
        self.labels = dict(zip(_LABELS.split("|"), _LANGUAGES[language][0].split("|"), strict=True))
        self._space = "" if language in _UNSPACED else " "

    def random(self, key: object) -> random.Random:
        return random.Random(f"{self._seed} {key}")

    def word(self, number: int) -> str:
        """No two numbers under 3,000 give the same word."""
        return _vocabulary(self.language)[-1 - number % 3000]

    def title(self, key: object, words: int = 3) -> str:
        return self._space.join(self.random(("title", key)).sample(_vocabulary(self.language)[10:], words)).capitalize()

    def sentence(self, key: object, words: int = 0) -> str:
        chance = self.random(key)
        chosen = chance.choices(_vocabulary(self.language), cum_weights=_ZIPF, k=words or chance.randint(8, 18))
        return self._space.join(chosen).capitalize() + _UNSPACED.get(self.language, ".")

    def paragraph(self, key: object, sentences: int = 3) -> str:
        return self._space.join(self.sentence((key, number)) for number in range(sentences))

    def prose(self, key: object, paragraphs: int = 3) -> str:
        """HTML, whose paragraphs have the keys (key, 0), (key, 1) and so on."""
        return "".join(f"<p>{self.paragraph((key, number))}</p>" for number in range(paragraphs))

    def slug(self, key: object) -> str:
        """In ASCII, whatever the language."""
        return "-".join(self.random(("slug", key)).sample(_vocabulary("en")[10:], 2))


@cache
def _vocabulary(language: str) -> list[str]:
    common, starts, ends = (part.split() for part in _LANGUAGES[language][1:])
    chance, words = random.Random(language), dict.fromkeys(common)
    lengths = (1, 2) if language in ("ja", "zh", "ko") else (1, 2, 2, 3)
    while len(words) < _WORDS:
        words["".join(chance.choice(starts) + chance.choice(ends) for _ in range(chance.choice(lengths)))] = None
    return list(words)
