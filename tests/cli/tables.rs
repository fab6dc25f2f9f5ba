//! Tables with the oddities that real ones have, and surveys.

use crate::{Desk, Ran, piped};

pub fn table(text: &str, flags: &str) -> Ran {
    Desk::with("t.CSV", text).run(&format!("level t.CSV --json {flags}"))
}

#[test]
fn ordinary_oddities_change_nothing() {
    for text in [
        "5\n2.5\n7\n",
        "5,2.5,7\n",
        "[5,2.5,7]\n",
        "h = {5, 2.5, 7}\n",
        "height;5;2,5;7\n",
        "Jan,Feb,Mar\n5,2.5,7\n",
        "Height\n5\n2,5\n7\n",
        "Height (m)\n5,0\n2,5\n7,0\n",
        "Rack 7\n\nCore,TEMPERATURE\n0,5\n1,2.5\n\n2,7\n",
        "Year,2024\nSite,12\n\nname,value\na,5\nb,2.5\nc,7\n",
        "Report,Ditch\nYear,2024\nname,height\na,5\nb,2.5\nc,7\n",
        "Ditch,,\n,,\nid,z,note\n1,5,\n2,2.5,\"a, \"\"b\"\"\nc\"\n3,7,x\n,,\nSource: us,,\n",
        "id, note, elevation\n1, \"a, 9\", 5\n2, b, 2.5\n3, c, 7\n",
        "sep=;\nx;height\nm;m\n0;5\n1;2,5\n2;7\nTotal;14,5\n",
        "# exported: today\n# x height\n0   5\n1   2.5\n2   7\nSurveyed 2024 by us\n",
        "Ditch 7\nDistance (m)  Ground height (m)\n0  5\n1  2,5\n2  7\n",
        "name value\na 5,0\nb 2,5\nc 7,0\n",
        "#,Height\n1,5\n2,2.5\n3,7\n",
        "#;Distance;Height\n1;0;5\n2;1;2,5\n3;2;7\n",
        "Point,Elevation\n#A1,5\n#A2,2.5\n#B,7\n",
        "x,height\n0,5\n# moved, in 2024\n2,2.5\n3,7\n",
        "Pt N Z\nBM1 50.1 5\n2 50.2 2.5\n3 50.3 7\n",
        "Point,Elevation,Remark\nBM1,5,start\n2,2.5\n3,7\n",
        "Name,Height\nAnn,5\nMax,2.5\nBob,7\n\nSource: us, 2024\n",
        "Chainage,Height\n0,5\n1,2.5\n2,7\nMax,7\nAverage height,4.8\n",
        "Month,2023\nJan,5\nFeb,2.5\nMar,7\n",
        "date,2m_temperature\n2020-01-01,5\n2020-01-02,2.5\n2020-01-03,7\n",
        "Distance,Elevation\nm,m AOD\n0,5\n1,2.5\n2,7\n",
        "Logger,X1\nTIME,RECORD,AirTemp\nTS,RN,Deg C\n,,Avg\n10:00,1,5\n10:01,2,2.5\n10:02,3,7\n",
        "#YY MM TEMP\n#yr mo degC\n2020 1 5\n2020 2 2.5\n2020 3 7\n",
        "\nName Height\n---- ------\na         5\nb       2.5\nc         7\n",
        "\"x\" \"height\"\n\"1\" 0 5\n\"2\" 4 2.5\n\"3\" 9 7\n",
        "\"\",\"x\"\n\"1\",5\n\"2\",2.5\n\"3\",7\n",
        "a\t5\nb\t2.5\nc\t7\n",
        "date,value\n2024-01-01,5\n2024-01-02,25e-1\n2024-01-03,7\n\nChecked 2024\n",
        "5a5,5\nb,2.5\nc,7\n",
        "id,height,note\n1,5,wet, muddy\n2,2.5\n3,7,dry\n",
        "Elevation, m\n5,0\n2,5\n7,0\n",
        "Height (m, AOD)\n5,0\n2,5\n7,0\n",
        "Height (m),x\n5,0\n2.5,1\n7,2\n",
        "Chainage,Elevation\n0,5\n10,2.5\n20,7\n\nSurveyed:,2024\nBenchmark:,100.25\n",
        "Chainage,Elevation\n0,5\nCulvert,2.5\n20,7\n",
        "Point,Elevation\n1,5\n2,2.5\nBM2,7\n",
        "Point,Elevation\nInlet,5\n2,2.5\nOutlet,7\n",
        "Monat;Temperatur\nJan;5\nFeb;2,5\nMär;7\nMittelwert;4,83\n",
        "Point Height Remark\nA 5 top of bank\nB 2.5 ditch bed\nC 7 top of bank\n",
        "Date Id Height\n1/2/2024 9:00 AM 1 5\n1/2/2024 11:00 AM 2 2.5\n1/2/2024 1:00 PM 3 7\n",
        "yyyy mm temp\n        degC\n1948 1 5\n1948 2 2.5\n1948 3 7\n",
        "   x  height\n2  0  5\n3  4  2.5\n5  9  7\n",
        "Id Wind Height Gust\n 1    3      5    4\n 2   MM    2.5   MM\n 3    2      7    4\n",
    ] {
        table(text, "").reads(&[5.0, 2.5, 7.0]);
    }
    for text in [
        "time,10,20\n10:00,5,0\n11:00,2.5,0\n12:00,7,0\n",
        ",0\n0,5\n1,2.5\n2,7\n",
        "id,2023,2024\n1,5,0\n2,2.5,0\n3,7,0\n",
        "0,0 5,0\n1,0 2,5\n2,0 7,0\n",
        "Date,0.5,1.0\n2024-01-01,5,0\n2024-01-02,2.5,0\n2024-01-03,7,0\n",
        "Station,2023,2024\nA,5,1206\nB,2.5,1201\nC,7,1200\n",
    ] {
        table(text, "--column 2").reads(&[5.0, 2.5, 7.0]);
    }
}

#[test]
fn columns_are_named_or_listed() {
    let text = "a, B (m) \n1,2\n3,4\n";
    table(text, "").refuses(&["--column", "1 `a`, 2 `B (m)`"]);
    table(text, "--column c").refuses(&["no column `c`", "`a`"]);
    table(text, "--column 3").refuses(&["no column `3`"]);
    for flag in ["--column 2", "--column b", "--column '_b_(M)"] {
        assert_eq!(table(text, flag).reads(&[2.0, 4.0]).stderr, "");
    }
    table("x,height\n1,2\n3,4\n", "").mentions(&["column 2 `height`"]);
    table("height,temperature\n1,2\n3,4\n", "").refuses(&["--column"]);
    table("lat,lon\n1,2\n\nt,v\n0,5\n1,6\n", "--column v").refuses(&["second table", "--table"]);
    table("  x height\n 10      5 9\n 20      2 9\n", "--column height").refuses(&["no header"]);
    table("a,a\n1,2\n3,4\n", "--column a").refuses(&["more than one column is called"]);
}

#[test]
fn a_gap_is_named_by_its_row_or_skipped() {
    for (text, row) in [
        ("id,height\n1,5\n2,\n3,7\n", "row 3"),
        ("id,height\n1,5\n2,7\n3\n", "row 4"),
        ("name,value\na,NA\nb,5\nc,7\n", "row 2"),
        ("name,value\na,\nb,5\nc,7\n", "row 2"),
        ("name,value\na,5\nb,7\nc,\n", "row 4"),
        ("height\n-\n5\n7\n", "row 2"),
        ("NaN\n5\n7\n", "row 1"),
        ("height\n5\n\"\"\n7\n", "row 3"),
        ("height\n5\n7\n#N/A\n", "row 4"),
    ] {
        table(text, "").refuses(&[row, "--skip-missing"]);
        table(text, "--skip-missing").reads(&[5.0, 7.0]).mentions(&["skipped 1 missing value"]);
    }
}

#[test]
fn a_spoilt_value_is_never_passed_over() {
    for (text, part) in [
        ("height\nabc\n5\n7\n", "`abc`"),
        ("value\n5x\n5\n7\n", "`5x`"),
        ("height\n5\nabc\n7\n", "`abc`"),
        ("height\n5\n7\n8 m\n", "`8 m`"),
        ("height\n5\n7\n#DIV/0!\n", "#DIV/0!"),
        ("name,value\na,5\nb,oops\nc,7\n", "`oops`"),
        ("name,value\na,about 4\nb,5\nc,7\n", "`about 4`"),
        ("name,value\na,5\nb,7\nc,about 4\n", "`about 4`"),
        ("id,height\n1,5\n2,7\n3,inf\n", "`inf`"),
        ("id,height\n1,5 m\n2,7 m\n", "`5 m`"),
        ("id,height\n1,5\n2,1,234\n3,7\n", "row 3 has 3 cells"),
        ("id,height\n1,5,5\n2,6,5\n3,7,5\n", "row 2 has 3 cells"),
        ("x height y\n1 5 9\n2 9\n3 7 9\n", "row 3 has 2 cells"),
        ("id,height,note\n1,5,wet\n2,6,\"\n3,7,\"\n", "quote"),
        ("id,height,note\n1,5,\"wet\n2,6,dry\n", "quote"),
        ("x;height\n1;5.5\n2;6,5\n", "decimal mark"),
        ("Höhe\n5\n#WERT!\n7\n", "#WERT!"),
        ("height\n5\n7\n########\n", "####"),
        ("date,value\n2020-01-01,M\n2020-01-02,3\n2020-01-03,4\n", "`M`"),
        ("time,value\n10:00,3\n10:01,4\n10:02,ERR\n", "`ERR`"),
        ("city height\nParis 5\nNew York 3\nRome 4\n", "row 3 has 3 cells"),
        ("id,height\n", "no row of numbers"),
        ("id,level\n1,5 metres\n2,2 metres\n", "--column"),
        ("station\televation\n0\t\n25\t\n", "row 2 has a missing value"),
        ("chainage,level\n0,\n25,\n", "--column"),
        ("lat,ele\n50.1,\n50.2,\n", "row 2 has a missing value"),
        ("Station,Elevation,Remark\nA,1,250,ok\nB,980,ok\nC,1,100,ok\n", "row 2 has 4 cells"),
        ("Height,Code\n1,250,a\n980,b\n1,100,c\n", "row 2 has 3 cells"),
        ("x,Elevation,Remark\n0,5,5,a\n1,2,1,b\n", "row 2 has 4 cells"),
        (
            "Id Height Count Note\n 1      5    20 ok\n 2           21 no reading\n 3      4    22 ok\n",
            "row 3 seems to have a gap in column 2",
        ),
        (
            "Id Height Count Note\n 1           20 no reading\n 2      5    21 ok\n 3      4    22 ok\n",
            "row 2 seems to have a gap in column 2",
        ),
        ("x,height,remark\n0,998.2,in\n25,999.6,\n50,1,000.4,\n", "row 4 has 4 cells"),
        ("x,height,code\n0,998.2,a\n25,1,000.1,b\n50,1,000.4,c\n", "row 3 has 4 cells"),
        ("x,height,remark\n0,998.2\n25,999.6\n50,1,000.4\n", "`1,000.4` could be one number"),
        ("name,id,height\nAnn,1,5\nLee, Bo,2,6\nCy,3,7\n", "row 3 has 4 cells"),
        ("x;height\n0;5\n1;9;6\n2;7\n", "row 3 has 3 cells"),
        ("name,value\na,oops\nb,5\nc,7\n", "`oops`"),
        ("1,200, 1,300, 900\n", "one number or two"),
    ] {
        table(text, "").refuses(&[part]);
    }
}

#[test]
fn thousands_or_decimals_is_settled_by_evidence_or_by_a_flag() {
    let doubtful = "name;value\na;1,234\nb;2,500\n";
    table(doubtful, "").refuses(&["`1,234`", ":2:3", "--decimal-mark"]);
    table(doubtful, "--decimal-mark point").reads(&[1234.0, 2500.0]);
    table(doubtful, "--decimal-mark comma").reads(&[1.234, 2.5]);
    table("name;value\na;1.234\nb;999\n", "").refuses(&["--decimal-mark"]);
    table("height\n1,234\n999\n", "").refuses(&["--decimal-mark"]);
    table("1,234\n", "").refuses(&["one number or several"]);
    table("name;value\na;1.234\nb;2,5\n", "").reads(&[1234.0, 2.5]);
    table("name,value\na,\"1,234\"\nb,2.5\n", "").reads(&[1234.0, 2.5]);
    table("x;height\n0,5;1,234\n1,5;2,500\n", "").reads(&[1.234, 2.5]);
    table("name,value\na,1.234\nb,2.500\n", "").reads(&[1.234, 2.5]);
    for text in [
        "Lat;Höhe\n47.12345;1.250\n47.12346;980\n",
        "Ort\tHöhe\nA\t1.250\nB\t980\n",
        "place,height\nA,1.250\nB,980\n",
        "x height\n0 1.250\n1 980\n",
        "1.250\n980\n",
    ] {
        table(text, "").refuses(&["`1.250`", "--decimal-mark"]);
        table(text, "--decimal-mark point").reads(&[1.25, 980.0]);
        table(text, "--decimal-mark comma").reads(&[1250.0, 980.0]);
    }
    piped("level --no-count", "1.250\n980\n").refuses(&["--decimal-mark"]);
    piped("level --json", r#"{"h": [1.250, 980]}"#).reads(&[1.25, 980.0]);
    table("x;height\n0;1.250\n1;1.300\n", "").refuses(&["--decimal-mark"]);
    table("x\theight\n0\t98.250\n1\t99\n", "").reads(&[98.25, 99.0]);
    table("Elevation,m\n5,5\n2,1\n", "--decimal-mark comma").reads(&[5.5, 2.1]);
    let late = format!("name;value\n{}b;0,5\n", "a;1,000\n".repeat(3000));
    assert_eq!(table(&late, "").row()[0], 1_000_000);
}

#[test]
fn one_column_or_two_is_never_guessed() {
    table("Elevation data\n\n0,105\n10,103\n", "").refuses(&["--column"]);
    for flags in ["", "--column 1"] {
        table("Wert\n5,1\n3,2\n", flags).refuses(&["--decimal-mark", "--delimiter"]);
    }
    table("Wert\n5,1\n3,2\n", "--decimal-mark comma").reads(&[5.1, 3.2]);
    table("Wert\n5,1\n3,2\n", "--delimiter comma --column 1").reads(&[5.0, 3.0]);
    table("5,1\n3,2\n", "--column 1").reads(&[5.0, 3.0]);
}

#[test]
fn a_height_that_looks_like_a_year_is_a_height() {
    for header in ["Name,Elevation,Note\n", ""] {
        table(&format!("{header}A,2010,start\nB,1500,\nC,1800,\n"), "")
            .reads(&[2010.0, 1500.0, 1800.0]);
    }
}

#[test]
fn the_header_can_be_named_by_its_line() {
    let text = "7,8\n9,9\n10,20\nm,m\nNA,NA\n1,5\n2,7\n";
    table(text, "--header 3 --column 20").refuses(&["row 5", "missing"]);
    table(text, "--header 3 --column 20 --skip-missing").reads(&[5.0, 7.0]);
    table(text, "--header 7").refuses(&["below line 7", "--header"]);
    table("0\n5\n7\n", "--header 1").reads(&[5.0, 7.0]);
}

#[test]
fn a_second_table_needs_a_choice() {
    for text in [
        "x,height\n0,5\n1,7\n\nSecond run\nx,height\n0,1\n1,2\n",
        "x,height\n0,5\n1,7\nx,height\n0,1\n1,2\n",
        "x,height\n0,5\n1,7\n\n# Second run\n# x,height\n0,1\n1,2\n",
        "height\n5\n7\n\nheight\n1\n2\n",
        "name,height\na,5\nb,7\n\nheight;code\n1;a\n2;b\n",
        "name,height\na,5\nb,7\n\nheight,name\n1,a\n2,b\n",
    ] {
        table(text, "").refuses(&["second table", "--table", "--rows"]);
        table(text, "--table 1").reads(&[5.0, 7.0]);
        table(text, "--table 2").reads(&[1.0, 2.0]);
        table(text, "--table 3").refuses(&["holds 2 tables"]);
    }
}

#[test]
fn workbooks_and_endless_lines_are_refused() {
    Desk::with("t.xlsx", b"PK\x03\x04\x14\0")
        .run("drain t.xlsx")
        .refuses(&["save the sheet as CSV"]);
    table(&"1,".repeat(17 << 20), "").refuses(&["32 MiB"]);
}

#[test]
fn surveys() {
    let text = "x,z\n0,0.5\n10,0.6\n20,0.48\n";
    let drain = |flags: &str| piped(&format!("drain {flags}"), text);
    drain("--distance x").prints(0);
    drain("--distance x --outlet right").prints(1);
    drain("--distance x --outlet left").prints("1.3");
    drain("--distance x --outlet right --min-slope 1:3000").prints("1.033333");
    drain("--column z --outlet left").prints("0.14");
    drain("--distance x --min-slope -1%").refuses(&["zero or more"]);
    drain("--distance z --column z").refuses(&["same column"]);
    piped("drain --distance x --outlet right", "x,z\n0+90,0.5\n1+00,0.6\n1+10.0,0.48\n").prints(1);
    piped("drain --outlet both --heights '5_2_3_4_5", "").prints(3);
    piped("drain --min-slope 1 --heights '5_5_5", "").prints(2);
    piped("drain --distance x", "x,z\n0,1\n\n5,1\n4,2\n").refuses(&["row 5", "must increase"]);
    piped("drain --distance x", "x,z\n5,1\n5,2\n").refuses(&["every one is 5"]);
    piped("drain --distance x", "x,z\n0,5\n10,5\n10,2\n20,2\n20,5\n30,5\n")
        .prints(30)
        .mentions(&["2 repeated distances", "row 4"]);
}

#[test]
fn a_table_is_known_in_a_pipe() {
    let ditch = std::fs::read(crate::in_project("examples/ditch.csv")).unwrap();
    piped("water", ditch).prints("0.62");
    for text in [
        "height\n5\n2\n4\n",
        "x z\n0 5\n1 2\n2 4\n",
        "a;5\nb;2\nc;4\n",
        "2024-01-01,5\n2024-01-02,2\n2024-01-03,4\n",
        "Scale = 1:100\nx (m),z (m),note\n0,5,\n1,2,\n2,4,gate (old)\n",
        "```\nx,z\n0,5\n1,2\n2,4\n```\n",
        "\"\",\"z\"\n\"1\",5\n\"2\",2\n\"3\",4\n",
        "Year,Jan,Feb,Mar,Total\n2024,5,2,4,11\n",
    ] {
        piped("level --json", text).reads(&[5.0, 2.0, 4.0]);
    }
    // The 3 may be a count, so this is not taken for a table.
    piped("level", "Input\n3\n5\n2\n4\n").refuses(&["--format"]);
}

/// Flat ground of length L, cut to a slope s, loses a triangle of area s·L²/2.
#[test]
fn units_in_the_header_are_converted() {
    let drain = |text: &str, flags: &str| {
        piped(
            &format!("drain --distance 1 --column 2 --min-slope 0.1% --outlet right {flags}"),
            text,
        )
    };
    for (header, length, area) in [
        ("chainage_km,elevation_m", "2", "2000"),
        ("x,z\nkm,m", "2", "2000"),
        ("x,z\n[km],[m]", "2", "2000"),
        ("km,Höhe in m", "2+000", "2000"),
        ("Distance (mi),Elevation (ft)", "1", "13939.2"),
        ("Distance (ft),Elevation (m)", "1000", "46.45152"),
        ("x [m],z [cm]", "10", "500"),
        ("x (m),z", "10", "0.05"),
    ] {
        drain(&format!("{header}\n0,5\n{length},5\n"), "").prints(area);
    }
    let told = drain("x_km,z_m\n0,5\n2,5\n", "--explain").stdout;
    assert!(
        told.contains(" m²") && told.contains("Deepest cut 2 m at station 2 (distance 2)"),
        "{told}"
    );
    drain("x_km,z\n0,5\n2,5\n", "").refuses(&["in km", "--units"]);
    drain("x_km,z\n0,5\n2,5\n", "--units km,m").prints(2000);
    drain("x_km,z\n0,5\n2,5\n", "--units km,km").prints("0.002");
    drain(r#"{"x_km": [0, 2], "z_m": [5, 5]}"#, "").prints(2000);
    let desk = Desk::with("start.csv", "height (cm)\n100\n250\n");
    desk.write("target.csv", "height (m)\n2\n3.5\n");
    desk.run("build --from start.csv target.csv").prints(1);
}

#[test]
fn a_slope_does_not_pass_over_a_column_of_distances() {
    let drain = |flags: &str| {
        piped(&format!("drain --min-slope 1 --outlet right {flags}"), "distance,z\n0,5\n4,5\n")
    };
    drain("").refuses(&["--distance 1", "--distance none"]);
    drain("--distance 1").prints(8);
    drain("--distance none").prints(1);
}

#[test]
fn a_guessed_encoding_never_changes_the_row() {
    let read = |bytes: &[u8], flags: &str| {
        Desk::with("t.csv", bytes).run(&format!("level t.csv --json {flags}"))
    };
    let text = "Станция;Высота над морем\nМосква;5\nТверь;2\nПсков;4\nИтого;11\n";
    read(&encoding_rs::WINDOWS_1251.encode(text).0, "").reads(&[5.0, 2.0, 4.0]);
    read(b"Nom;H\xf6he (m)\na;5,5\nb;2\n", "--column höhe").reads(&[5.5, 2.0]);
    read(b"id;level\n1;1\xe4234\n2;2\xe4345\n", "").refuses(&["UTF-8"]);
    let late = [&"a;5\n".repeat(20_000).into_bytes()[..], b"b;1\xa0234\nc;5\n"].concat();
    read(&late, "").refuses(&["UTF-8"]);
    read(b"5\0\n\x002\0\n\0", "").refuses(&["UTF-8"]);
}

#[test]
fn units_that_differ_from_row_to_row_are_refused() {
    for text in [
        "x,height,unit\n0,5,m\n10,200,cm\n20,7,m\n",
        "x,Maß,height\n0,ft,5\n10,in.,24\n",
        "x,height,height_unit\n0,5,m\n10,20,dm\n",
        r#"[{"height": 5, "unit": "m"}, {"height": 200, "unit": "cm"}]"#,
    ] {
        table(text, "").refuses(&["the unit changes", "convert"]);
    }
    for text in [
        "height,unit\n5,m\n2,Metres\n",
        "height,sex\n5,M\n2,F\n",
        "width,width_unit,height\n1,m,5\n30,cm,2\n",
    ] {
        table(text, "").reads(&[5.0, 2.0]);
    }
}

#[test]
fn json_has_the_notes_on_what_was_dropped() {
    let notes = &table("x,height\n1,5\n2,NA\n3,2\nTotal,7\n", "--skip-missing").json()["notes"];
    assert!(notes[0].as_str().unwrap().contains("Total,7"), "{notes}");
    assert_eq!(notes[1], "skipped 1 missing value");
    assert_eq!(table("x,height\n1,5\n3,2\n", "").json().get("notes"), None);
}
