//! The headers of WooCommerce's export in English and 23 translations, some in several wordings.

use super::layout::Field::{self, *};

/// Each field's headers, with bars between them.
#[rustfmt::skip]
pub const HEADERS: [(Field, &str); 19] = [
    (Id, "ID|Kimlik|代碼|Identyfikator"),
    (Type, "Type|Typ|Τύπος|Tipo|Laji|Tipe|タイプ|형식|Тип|ชนิด|Tür|Loại|类型|類型|Rodzaj"),
    (Sku, "SKU|Varenummer|Artikelnummer|Κωδικός προϊόντος|Tuotetunnus (SKU)|UGS|COD|REF|Артикул|Artikelnr|\
        รหัสสินค้า|Stok kodu (SKU)|Mã sản phẩm|貨號"),
    (Name, "Name|Navn|Όνομα|Nombre|Nimi|Nom|Nama|Nome|名前|이름|Naam|Nazwa|Имя|Namn|ชื่อ|İsim|Ім'я|Tên|名称|\
        名稱"),
    (Published, "Published|Udgivet|Veröffentlicht|Δημοσιευμένο|Publicado|Julkaistu|Publié|Telah Terbit|\
        Pubblicato|公開済み|발행됨|Publisert|Gepubliceerd|Opublikowany|Опубликован|Publicerad|เผยแพร่แล้ว|\
        Yayımlanmış|Опубліковано|Đã đăng|已发布|已發佈|Opublikowano|Опубликовано|Publikováno"),
    (Visibility, "Visibility in catalog|Synlighed i katalog (shoppens frontend)|Sichtbarkeit im Katalog|\
        Ορατότητα στον κατάλογο|Visibilidad en el catálogo|Näkyvyys tuoteluettelossa|\
        Visibilité dans le catalogue|Kenampakan pada katalog|Visibilità nel catalogo|カタログでの表示|\
        카탈로그에 표시 여부|Synlighet i katalogen|Zichtbaarheid in catalogus|Widoczność w katalogu|\
        Visibilidade no catálogo|Видимость в каталоге|Synlighet i katalog|การมองเห็นในแค็ตตาล็อก|\
        Katalogda görünürlük|Видимість в каталозі|Hiển thị trong danh mục|在列表页可见|目錄的可見度"),
    (ShortDescription, "Short description|Kort beskrivelse|Kurzbeschreibung|Σύντομη περιγραφή|\
        Descripción corta|Lyhyt kuvaus|Description courte|Deskripsi singkat|Breve descrizione|簡単な説明|\
        간단한 설명|Korte omschrijving|Krótki opis|Descrição curta|Descrição breve|Краткое описание|\
        Kort beskrivning|คำอธิบายแบบย่อ|Kısa açıklama|Короткий опис|Mô tả ngắn|简短描述|簡短內容說明|\
        Korte beschrijving"),
    (Description, "Description|Beskrivelse|Beschreibung|Περιγραφή|Descripción|Kuvaus|Deskripsi|Descrizione|\
        説明|설명|Beschrijving|Opis|Descrição|Описание|Beskrivning|คำอธิบาย|Açıklama|Опис|Mô tả|描述"),
    (SaleStart, "Date sale price starts|Den dato hvor tilbudsprisen starter|\
        Datum, an dem Angebotspreis beginnt|Ημερομηνία έναρξης εκπτωτικής τιμής|\
        Día en que empieza el precio rebajado|Alennuksen aloituspäivä|Date de début de promo|\
        Tanggal harga diskon dimulai|Data di partenza del prezzo in saldo|セール価格の開始日|\
        판매 가격 시작 날짜|Startdato for utsalgspris|Startdatum actieprijs|Data rozpoczęcia promocji|\
        Data de preço promocional começa em|Data de início do preço promocional|\
        Дата начала действия продажной цены|Datum när reapriset börjar|วันเริ่มต้นลดราคา|\
        İndirimli fiyatın başladığı tarih|Початок акції|Ngày bắt đầu giảm giá|促销开始日期|折扣價開始日期|\
        Дата начала действия скидки"),
    (SaleEnd, "Date sale price ends|Den dato hvor tilbudsprisen slutter|Datum, an dem Angebotspreis endet|\
        Ημερομηνία λήξης εκπτωτικής τιμής|Día en que termina el precio rebajado|Alennuksen päättymispäivä|\
        Date de fin de promo|Tanggal harga diskon berakhir|Data in cui termina l'offerta|セール価格の終了日|\
        판매 가격 종료 날짜|Sluttdato for utsalgspris|Einddatum actieprijs|Data zakończenia promocji|\
        Data de preço promocional termina em|Data de término do preço promocional|\
        Дата окончания действия продажной цены|Datum när reapriset upphör|วันสิ้นสุดการลดราคา|\
        İndirimli fiyatın bittiği tarih|Завершення акції|Ngày kết thúc giảm giá|促销截止日期|折扣價結束日期|\
        Termine data del prezzo di vendita|Дата окончания действия скидки"),
    (InStock, "In stock?|På lager?|Vorrätig?|Σε απόθεμα;|¿En inventario?|Varasto?|Stok tersedia?|在庫の有無|\
        재고가 있나요?|Op voorraad?|W magazynie?|Em estoque?|Em stock?|В наличии?|I lager?|\
        มีสินค้าในคลังสินค้า?|Stokta?|В наявності?|Còn hàng?|有货？|有庫存？|¿Existencias?|En stock ?"),
    (Stock, "Stock|Lager|Απόθεμα|Inventario|Stok|Magazzino|在庫|재고|Voorraad|Magazyn|Estoque|Запасы|\
        Lagersaldo|คลังสินค้า|Запас|Kho|库存|庫存|Bestand"),
    (Backorders, "Backorders allowed?|Restordrer tilladt?|Lieferrückstande erlaubt?|\
        Να επιτρέπονται λίστες αναμονής;|¿Permitir reservas de productos agotados?|Salli jälkitoimitukset?|\
        Autoriser les commandes de produits en rupture ?|Perbolehkan inden?|Abilita gli ordini arretrati?|\
        お取り寄せを許可する ?|품절 후 주문이 허용됐습니까?|Restordre tillatt?|Nabestellingen toestaan?|\
        Pozwalać na zamówienia oczekujące (na dostawę do magazynu)?|São permitidas encomendas?|\
        Permitir encomendas pendentes?|Возможен ли предзаказ?|Tillåt restnoteringar?|\
        อนุญาตให้จองสินค้าหรือไม่|Yok satmaya izin?|Дозволити резервування?|Cho phép đặt trước?|\
        允许缺货下单？|允許無庫存下單嗎？"),
    (SalePrice, "Sale price|Tilbudspris|Angebotspreis|Τιμή προσφοράς|Precio rebajado|Alennettu hinta|\
        Tarif promo|Harga obral|Prezzo in offerta|セール価格|할인 가격|Utsalgspris|Actieprijs|\
        Cena promocyjna|Preço promocional|Цена распродажи|Reapris|ราคาที่ลด|İndirimli satış fiyatı|\
        Ціна зі знижкою|Giá khuyến mãi|促销价格|折扣價|Акционная цена"),
    (RegularPrice, "Regular price|Normalpris|Regulärer Preis|Κανονική τιμή|Precio normal|Normaali hinta|\
        Tarif régulier|Harga normal|Prezzo di listino|標準価格|정상 가격|Ordinær pris|Reguliere prijs|Cena|\
        Preço|Preço normal|Базовая цена|Ordinarie pris|ราคาปกติ|Normal fiyat|Звичайна ціна|Giá bán thường|\
        常规售价|原價"),
    (Categories, "Categories|Kategorier|Kategorien|Κατηγορίες|Categorías|Osastot|Catégories|Kategori|\
        Categorie|カテゴリー|카테고리|Categorieën|Kategorie|Categorias|Категории|หมวดหมู่|Kategoriler|\
        Категорії|Danh mục|分类|分類"),
    (Tags, "Tags|Schlagwörter|Ετικέτες|Etiquetas|Avainsanat|Étiquettes|Tag|タグ|태그|Stikkord|Tagi|Метки|\
        Taggar|ป้ายกำกับ|Etiketler|Позначки|Từ khóa|标签|標籤|Etichette"),
    (Images, "Images|Billeder|Bilder|Εικόνες|Imágenes|Kuvat|Gambar-gambar|Immagine|画像|이미지|Afbeeldingen|\
        Obrazki|Imagens|Изображения|ไฟล์รูปภาพ|Görseller|Зображення|Hình ảnh|图片|圖片|Immagini"),
    (Parent, "Parent|Forældre|Übergeordnetes Produkt|Γονέας|Superior|Ylempi taso|Induk|Genitore|親|상위|\
        Forelder|Hoofd|Rodzic|Produto ascendente|Pai|Родительский|Förälder|หลัก|Ebeveyn|Предок|Gốc|父级|上層|\
        Ascendente"),
];
