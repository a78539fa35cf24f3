//! What teachers call things, in languages that itemwise has words for and in some that it has not.

pub(super) struct Language {
    pub name: &'static str,
    pub id: &'static str,
    pub person: &'static str,
    pub counter: &'static str,
    pub group: &'static str,
    /// With # for the number.
    pub item: &'static str,
    pub key: &'static str,
    pub points: &'static str,
    pub total: &'static str,
    pub percent: &'static str,
    pub wrong: &'static str,
    pub essay: &'static str,
    pub mean: &'static str,
    pub absent: &'static str,
    pub title: &'static str,
}

const fn language(name: &'static str, words: [&'static str; 14]) -> Language {
    let [
        id,
        person,
        counter,
        group,
        item,
        key,
        points,
        total,
        percent,
        wrong,
        essay,
        mean,
        absent,
        title,
    ] = words;
    Language {
        name,
        id,
        person,
        counter,
        group,
        item,
        key,
        points,
        total,
        percent,
        wrong,
        essay,
        mean,
        absent,
        title,
    }
}

#[rustfmt::skip]
pub(super) const LANGUAGES: [Language; 13] = [
    language("English", ["Student ID", "Name", "No", "Section", "Q#", "KEY", "Points", "Total", "%", "Wrong", "Essay", "Average", "absent", "Spring exam"]),
    language("German", ["Matr.-Nr.", "Name", "Nr.", "Kurs", "Aufg. #", "Lösung", "Punkte", "Summe", "Prozent", "Fehler", "Aufsatz", "Mittelwert", "fehlt", "Klausur Biologie"]),
    language("Spanish", ["Código", "Apellidos y nombres", "N°", "Sección", "P#", "CLAVE", "Valor", "Aciertos", "Porcentaje", "Errores", "Desarrollo", "Promedio", "ausente", "Examen parcial"]),
    language("Portuguese", ["RA", "Aluno", "Nº", "Turma", "Questão #", "GABARITO", "Peso", "Acertos", "Percentual", "Erros", "Redação", "Média", "faltou", "Prova bimestral"]),
    language("Turkish", ["Öğrenci No", "Adı Soyadı", "Sıra", "Şube", "#. Soru", "CEVAP ANAHTARI", "Puan", "Toplam", "Yüzde", "Yanlış", "Klasik", "Ortalama", "girmedi", "Yazılı sınav analizi"]),
    language("Indonesian", ["NIS", "Nama Siswa", "No", "Kelas", "#", "Kunci Jawaban", "Bobot", "Jumlah Benar", "Nilai", "Salah", "Uraian", "Rata-rata", "tidak hadir", "Analisis butir soal"]),
    language("Chinese", ["学号", "姓名", "序号", "班级", "第#题", "标准答案", "分值", "总分", "得分率", "错题数", "作文", "平均分", "缺考", "期中考试"]),
    language("Russian", ["Шифр", "ФИО", "№", "Группа", "Задание #", "Ключ", "Вес", "Итого", "Процент", "Ошибки", "Эссе", "Среднее", "неявка", "Контрольная работа"]),
    language("Arabic", ["الرقم الجامعي", "الاسم", "م", "الشعبة", "س#", "مفتاح الإجابة", "الوزن", "المجموع", "النسبة", "الخطأ", "مقال", "المتوسط", "غائب", "اختبار نصفي"]),
    language("Swahili", ["Namba ya usajili", "Jina", "Na.", "Darasa", "Swali #", "MAJIBU", "Uzito", "Jumla", "Asilimia", "Makosa", "Insha", "Wastani", "hakuwepo", "Mtihani wa muhula"]),
    language("Welsh", ["Rhif myfyriwr", "Enw", "Rhif", "Dosbarth", "C#", "ATEBION", "Pwysau", "Cyfanswm", "Canran", "Anghywir", "Traethawd", "Cyfartaledd", "absennol", "Arholiad y gwanwyn"]),
    language("Estonian", ["Matriklinr", "Õpilane", "Jrk", "Rühm", "Ül #", "Võti", "Kaal", "Kokku", "Protsent", "Vead", "Kirjand", "Keskmine", "puudus", "Kevadine eksam"]),
    language("Georgian", ["კოდი", "სახელი", "#", "ჯგუფი", "კითხვა #", "გასაღები", "წონა", "ჯამი", "პროცენტი", "შეცდომა", "ესე", "საშუალო", "არ გამოცხადდა", "შუალედური გამოცდა"]),
];
