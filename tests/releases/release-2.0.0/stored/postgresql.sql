SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.dailies (
    game text NOT NULL,
    difficulty text NOT NULL,
    date date NOT NULL,
    deal_id text NOT NULL COLLATE pg_catalog."C",
    reserved boolean DEFAULT false NOT NULL,
    pinned boolean DEFAULT false NOT NULL,
    filter text
);
CREATE TABLE public.dealpool_games (
    name text NOT NULL,
    rules text NOT NULL,
    fit text NOT NULL
);
CREATE TABLE public.dealpool_histories (
    subject text NOT NULL COLLATE pg_catalog."C",
    aspect text NOT NULL COLLATE pg_catalog."C",
    changes text NOT NULL
);
CREATE TABLE public.dealpool_result_files (
    digest text NOT NULL COLLATE pg_catalog."C",
    length bigint NOT NULL,
    gaps text NOT NULL,
    salt text NOT NULL
);
CREATE TABLE public.dealpool_results (
    key text NOT NULL COLLATE pg_catalog."C",
    deal_id text NOT NULL COLLATE pg_catalog."C",
    player text,
    won boolean NOT NULL,
    "time" double precision
);
CREATE TABLE public.dealpool_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.deals (
    id text NOT NULL COLLATE pg_catalog."C",
    game text NOT NULL,
    cards text NOT NULL,
    solution text NOT NULL,
    moves integer NOT NULL,
    difficulty text,
    rating integer,
    grader_version integer,
    difficulty_by_hand boolean NOT NULL,
    shuffle text,
    number text,
    retired boolean NOT NULL,
    fault text,
    fair boolean,
    fair_version integer,
    elo integer,
    simulated_elo integer,
    plays integer DEFAULT 0 NOT NULL,
    wins integer DEFAULT 0 NOT NULL,
    difficulty_by_results boolean DEFAULT false NOT NULL,
    par integer,
    par_solution text
);
CREATE TABLE public.places (
    shelf_id integer NOT NULL,
    slot bigint NOT NULL,
    deal_id text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.runs (
    id text NOT NULL,
    started text NOT NULL,
    game text NOT NULL,
    difficulty text,
    shuffle text NOT NULL,
    seed text NOT NULL,
    engine text NOT NULL,
    budget double precision NOT NULL,
    versions text NOT NULL,
    reached bigint NOT NULL,
    added bigint NOT NULL,
    examined bigint NOT NULL,
    won bigint NOT NULL,
    lost bigint NOT NULL,
    undecided bigint NOT NULL,
    filter text
);
CREATE TABLE public.shelves (
    id integer NOT NULL,
    game text NOT NULL,
    difficulty text NOT NULL,
    tag text NOT NULL,
    size bigint NOT NULL
);
CREATE TABLE public.tags (
    deal_id text NOT NULL COLLATE pg_catalog."C",
    tag text NOT NULL
);
INSERT INTO public.dailies VALUES ('klondike3', '', '2099-01-01', '13qatxswzye9f', true, false, NULL);
INSERT INTO public.dailies VALUES ('klondike3', '', '2099-01-02', 'ngzp3x2gzjrhy', true, false, NULL);
INSERT INTO public.dailies VALUES ('scorpion', '', '2027-01-01', 'j6pq417xptqvq', false, false, NULL);
INSERT INTO public.dailies VALUES ('scorpion', '', '2027-01-02', 'xtp3wh58sehph', false, false, NULL);
INSERT INTO public.dailies VALUES ('scorpion', '', '2027-01-03', '06me4fw3r04pz', false, false, NULL);
INSERT INTO public.dailies VALUES ('scorpion', 'expert', '2027-02-01', 'b0ex7mpempncm', false, false, '["scorpion", "expert", null, [0, 100], null, false, [], null, null, null]');
INSERT INTO public.dailies VALUES ('scorpion', 'expert', '2027-02-02', 'b1v3ph3jr7hwg', false, false, '["scorpion", "expert", null, [0, 100], null, false, [], null, null, null]');
INSERT INTO public.dealpool_games VALUES ('acme.cells', '{"name":"acme.cells","title":"Petit; =1","suits":"HS","columns":{"heights":[6,5,5,5,5],"face_down":[0,0,0,0,0],"build":"alternate","up_too":false,"carry":"by-cells","spaces":"any","kings_sink":false},"foundations":{"take":"cards","start":"empty","come_back":false},"cells":{"count":4,"dealt":0}}', '[[[10,11,7,10,1,0,1,0,1,2,13,13,23,0,8,10,28,23,5,7,15,34,19],[29,2,1,0,6],false],[[5,28,11,2,1,0,10,11,4,7,15,6,19,2,10,8,7,1,54,21,22,4,17],[10,8,5,1,2],true],[7,28,63,43,12,0]]');
INSERT INTO public.dealpool_histories VALUES ('06me4fw3r04pz', 'label =1+1', '[["fde7112038177be0","yes"]]');
INSERT INTO public.dealpool_histories VALUES ('06me4fw3r04pz', 'label débutant; a, b', '[["ef0d90eb0cc1b566","yes"]]');
INSERT INTO public.dealpool_histories VALUES ('06me4fw3r04pz', 'level', '[["1263fa98ab5dce26","expert"]]');
INSERT INTO public.dealpool_histories VALUES ('2f0enx324ehzz', 'retired', '[["aebb8f627f37788b","yes"]]');
INSERT INTO public.dealpool_histories VALUES ('b0ex7mpempncm', 'label early-stock', '[["12dce53473243991","yes"]]');
INSERT INTO public.dealpool_histories VALUES ('b1v3ph3jr7hwg', 'label early-stock', '[["75c70a01b9ed2cef","yes"]]');
INSERT INTO public.dealpool_histories VALUES ('calendars', '2027-01-01 scorpion ', '[["79985ff8fa06ffdc","[\"j6pq417xptqvq\", false, false, null]"]]');
INSERT INTO public.dealpool_histories VALUES ('calendars', '2027-01-02 scorpion ', '[["cc9f589dba1ca451","[\"xtp3wh58sehph\", false, false, null]"]]');
INSERT INTO public.dealpool_histories VALUES ('calendars', '2027-01-03 scorpion ', '[["6e1935e7a3d380b5","[\"06me4fw3r04pz\", false, false, null]"]]');
INSERT INTO public.dealpool_histories VALUES ('calendars', '2027-02-01 scorpion expert', '[["afc4edabd504d204","[\"b0ex7mpempncm\", false, false, \"[\\\"scorpion\\\", \\\"expert\\\", null, [0, 100], null, false, [], null, null, null]\"]"]]');
INSERT INTO public.dealpool_histories VALUES ('calendars', '2027-02-02 scorpion expert', '[["652df5c9240d6c97","[\"b1v3ph3jr7hwg\", false, false, \"[\\\"scorpion\\\", \\\"expert\\\", null, [0, 100], null, false, [], null, null, null]\"]"]]');
INSERT INTO public.dealpool_histories VALUES ('calendars', '2099-01-01 klondike3 ', '[["49d8a20075f2c56b","[\"13qatxswzye9f\", true, false, null]"]]');
INSERT INTO public.dealpool_histories VALUES ('calendars', '2099-01-02 klondike3 ', '[["c678d0fcb8e1a567","[\"ngzp3x2gzjrhy\", true, false, null]"]]');
INSERT INTO public.dealpool_result_files VALUES ('9b8e9aede3089fda991f8735a703369f', 2, '[]', '9b8e9aede3089fda991f8735a703369f');
INSERT INTO public.dealpool_results VALUES ('022f06201cd6b5959bbd', '06me4fw3r04pz', '42c9f347197fcecfed47', true, 1798761600);
INSERT INTO public.dealpool_results VALUES ('0e5ec52fce9ece6476b9', '06me4fw3r04pz', '9855c86eb015806fc07d', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('133ab568954a0aee3712', '06me4fw3r04pz', '6aedc5950a9721b7905b', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('1b2378dd1d2574290d4c', '06me4fw3r04pz', '030492d283b7736d2514', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('26857479d74ccf15ecba', '06me4fw3r04pz', '4bcff21b15d3db13dba9', true, 1798761600);
INSERT INTO public.dealpool_results VALUES ('2fa427070f3cfd758163', '06me4fw3r04pz', '69a36296408d0dad2295', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('3f063e66abd4ff796978', '06me4fw3r04pz', '2e906757e638aba21585', true, 1798761600);
INSERT INTO public.dealpool_results VALUES ('57ae6c1de88028cce913', '06me4fw3r04pz', 'de08ea54e855e9c00796', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('59a226bf123e5c51cb12', '06me4fw3r04pz', '28fdd29fe106d940c604', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('60530dd3fcd914a9d57b', '2f0enx324ehzz', NULL, true, NULL);
INSERT INTO public.dealpool_results VALUES ('652b1e7fbe1e4e46d53f', '06me4fw3r04pz', '748ee6dcce2f0d51872f', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('67f2d35f27438c5f0136', '06me4fw3r04pz', '7ef5255ed8b5c4c49949', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('719d3c066d652f769929', '06me4fw3r04pz', 'c37149bcd57f9581c77e', true, 1798761600);
INSERT INTO public.dealpool_results VALUES ('75339b23ba6ca1a3e788', '06me4fw3r04pz', '25f4c672888cc4581907', true, 1798761600);
INSERT INTO public.dealpool_results VALUES ('758c10c46556001e7255', '06me4fw3r04pz', '4a1d66b2e6972c982785', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('7e8500942ea528f133b1', '06me4fw3r04pz', 'fd2af5635d453ebfe18b', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('85e801a0595c7774ab69', '06me4fw3r04pz', 'be6d953cb51d2bd361e7', true, 1798761600);
INSERT INTO public.dealpool_results VALUES ('8b073410b53dcc5f9784', '06me4fw3r04pz', '19a0dd0f7a36d295519b', true, 1798761600);
INSERT INTO public.dealpool_results VALUES ('95a133eac302c02a185d', '06me4fw3r04pz', 'aac9f4ddc379fef617c8', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('987b47c18813630c6e6a', '06me4fw3r04pz', 'a35d9b55739ae2d609e4', true, 1798761600);
INSERT INTO public.dealpool_results VALUES ('a7193456fdd46f823c48', '06me4fw3r04pz', '1b8c7f1c1868ba222bda', true, 1798761600);
INSERT INTO public.dealpool_results VALUES ('aca86e1274bd864c2eba', '06me4fw3r04pz', 'b4571b139226ed2c0b32', true, 1798761600);
INSERT INTO public.dealpool_results VALUES ('af053b1f769bd45fa5ef', '06me4fw3r04pz', 'cc576f07558bd4080a22', true, 1798761600);
INSERT INTO public.dealpool_results VALUES ('b5f86daa688b6650ec7c', '06me4fw3r04pz', '4fa831f36f9b0fadd66f', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('bbcea77d034e2c39f6c0', '06me4fw3r04pz', '5f48e3d1eba40cc6dd55', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('c1b62f5a265aa49430ba', '06me4fw3r04pz', '53bf4c7311a61c30a246', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('c50642a40bd004c64ab4', '06me4fw3r04pz', 'c43103a25004a67889c9', true, 1798761600);
INSERT INTO public.dealpool_results VALUES ('cae19ea85789410825d4', '06me4fw3r04pz', 'e09cfe462223c07ef720', true, 1798761600);
INSERT INTO public.dealpool_results VALUES ('d1dc3e7fae859d5e97fd', '06me4fw3r04pz', 'a585a6f988f5ad59ed33', false, 1798761600);
INSERT INTO public.dealpool_results VALUES ('d597976736fc398fa801', '2f0enx324ehzz', NULL, true, NULL);
INSERT INTO public.dealpool_results VALUES ('e69da818e83d7a853542', '06me4fw3r04pz', 'a6d6aecbcf2248be263c', true, 1798761600);
INSERT INTO public.dealpool_results VALUES ('f35d9f75f68cc1cac96f', '06me4fw3r04pz', '62b1b9567e3346f44d11', true, 1798761600);
INSERT INTO public.dealpool_version VALUES ('0005');
INSERT INTO public.deals VALUES ('06me4fw3r04pz', 'scorpion', '2D 8C 6S 9C 6D 9H 3D JS QS 4H 8S AD JC JD 7H TS 5D 5S 4D KD QC 3S JH 8D 2C TD 3H 9D 5C KS QD 2S TC AC 4C 7C QH TH 6C AH 9S 7S KC 6H 2H 4S 8H 5H KH 3C AS 7D', '5H-2 QH-7 deal 2C-1 6D-3 4S-4 3S-4 7H-3 6H-3 JH-7 TS-1 JS-2 9S-2 AD-1 KC-5 6C-4 AS-5 QS-7 7C-2 4C-4 8D-7 5D-7 5C-2 2S-4 AC-5 4D-7 2H-6 3H-3 QD-6 7D-7 4H-7 5S-3 7S-4 3C-2 QC-5 TD-7 3D-5 KH-7 8S-7 6S-7 8C-4 TH-7 JD-6 9H-7 2D-5 KD-1 TC-7 9D-1 JC-5 8H-7 AH-7 9C-5', 52, 'expert', 6, 2, true, NULL, NULL, false, NULL, true, 2, 1421, 1280, 30, 15, false, 52, '5H-2 QH-7 deal 2C-1 6D-3 4S-4 3S-4 7H-3 6H-3 JH-7 TS-1 JS-2 9S-2 AD-1 KC-5 6C-4 AS-5 QS-7 7C-2 4C-4 8D-7 5D-7 5C-2 2S-4 AC-5 4D-7 2H-6 3H-3 QD-6 7D-7 4H-7 5S-3 7S-4 3C-2 QC-5 TD-7 3D-5 KH-7 8S-7 6S-7 8C-4 TH-7 JD-6 9H-7 2D-5 KD-1 TC-7 9D-1 JC-5 8H-7 AH-7 9C-5');
INSERT INTO public.deals VALUES ('13qatxswzye9f', 'klondike3', '8H JS 2C 4C JD 4D 4H 9S 5H 5D TD 6C 6H 6D 2D JC 2H 9H AD KH 9D 4S KS 7H 7S 3D 6S QC QD 3H AH 8C QS 9C 5C QH KC 7D AS 5S 8D AC TH 2S 7C KD JH TC 3C TS 8S 3S', 'AD-F 2D-F 3D-F 8H-2 KS-1 QC-5 6S-6 7S-2 4S-4 6D-2 5H-6 deal AH-F 3H-4 2C-4 KH-3 QD-1 JC-1 9S-5 TD-1 JD-3 deal deal KC-5 QH-5 JS-5 5C-1 deal deal TH-5 AC-F 2C-F deal KD-2 deal 3C-F TC-3 9H-3 deal deal deal 9C-5 QS-2 8C-3 7H-3 deal 5S-7 AS-F deal deal 8S-6 deal deal deal 2S-F 8D-5 deal deal 3S-F deal deal JH-2 7C-5 6H-5 7D-6 deal TS-2 9D-2 2H-F 3H-F 4H-F 5H-F 4S-F 5S-F 6H-F 6S-2 7H-F 6S-F 6D-5 7S-F 8H-F 7D-3 8S-F 8C-2 9H-F 9S-F 9C-1 TH-F 9D-3 TS-F JH-F JS-F QH-F QS-F QC-2 KH-F QD-5 KS-F 5D-6 4C-F 5C-F 6C-2 4D-F 5D-F 6C-F 6D-F 7C-F 7D-F 8C-F 8D-F 9C-F 9D-F TC-F TD-F JC-F JD-F QC-F QD-F KC-F KD-F', 120, 'medium', 73, 2, false, NULL, NULL, false, NULL, NULL, NULL, 1965, 1965, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('2f0enx324ehzz', 'scorpion', '3S 2S 5C KC 7D 5S 2H 7H 4C QC 3D 2D JS TD 2C TC 8D 9S KD AS 8H QD 8S KH 4D AD QH TS 8C 9H AC 5H AH 7S 4H 9C TH 6S 5D JC 6H 3C 7C 4S 6C QS JD KS 6D 9D JH 3H', '6C-1 5D-7 TD-5 AH-7 4H-4 JS-4 5S-3 deal 2H-3 KH-6 8D-1 7D-1 JC-3 KS-5 QS-5 5H-5 4D-5 8S-4 9S-3 3D-5 QC-4 9C-2 2D-5 7C-1 6D-1 8C-2 JD-1 TC-4 4C-3 3C-3 3H-5 AS-2 4S-6 TS-5 TH-6 8H-5 9H-6 9D-1 7S-5 5C-4 JH-2 KD-3 AD-1 QD-3 2C-4 7H-2 AC-4 6H-2 QH-6 2S-1 3S-4 6S-5', 52, 'medium', 25, 2, false, NULL, NULL, true, NULL, NULL, NULL, 1189, 1342, 2, 2, false, NULL, NULL);
INSERT INTO public.deals VALUES ('2tcxbcnstk5wh', 'wasp', '8H JS 2C 4C JD 4D 4H 9S 5H 5D TD 6C 6H 6D 2D JC 2H 9H AD KH 9D 4S KS 7H 7S 3D 6S QC QD 3H AH 8C QS 9C 5C QH KC 7D AS 5S 8D AC TH 2S 7C KD JH TC 3C TS 8S 3S', '6C-3 AS-2 7C-4 6D-3 QD-2 3H-7 TH-4 JH-7 4S-4 AD-1 5C-4 QS-2 deal 7S-2 9H-7 TD-5 2S-3 QC-7 8D-3 9D-5 3C-4 8C-6 9C-5 6S-2 QH-6 JD-7 2D-5 9S-5 7H-1 8S-5 8H-6 AH-3 KC-1 2H-7 5D-7 4D-7 AC-3 2C-4 4C-1 KS-3 TC-2 7D-1 TS-4 3S-3 JC-1 5S-4 4H-2 KH-1 5H-4 6H-1 3D-4 TS-2 JS-3 2D-3', 54, 'expert', 82, 2, false, NULL, NULL, false, NULL, NULL, NULL, 2629, 2629, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('70b2e1d74tba1', 'wasp-stay-3x3', 'TH 7C TC 2H 4H TD JS 4C JH KD AH AC 9C 5H QH QC 8D KC 9D 2S AD 3H AS 5S 6C 6H JC 3D 9S 9H 3C TS 3S QS 7H KH 8S 8C 5D KS 2C 7D 5C 7S 6S 8H 6D 4D 2D JD QD 4S', '3D-6 AD-6 5D-5 4H-7 7H-7 2D-6 6S-2 5S-2 7D-3 6D-3 6H-3 8D-7 9S-4 2H-1 QS-7 deal TD-1 JD-2 3S-3 JC-4 KS-5 2S-3 AS-3 JC-2 KD-4 9C-3 TC-2 8C-2 9D-2 5H-2 2C-4 TS-7 5C-1 JS-5 KH-3 8S-5 8H-4 4D-2 AC-5 3H-4 QH-3 4C-4 3C-4 9H-1 4S-5 QD-4 6C-6 QC-1 JH-3 TH-3 6C-2 7C-3 KC-1', 53, NULL, NULL, NULL, false, 'pysolfc', '10000000000000000000', false, NULL, NULL, NULL, NULL, NULL, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('8k6hd17q0c2km', 'acme.cells', '8H JS 4H 9S 5H 6H 2H 9H KH 4S KS 7H 7S 6S 3H AH QS QH AS 5S TH 2S JH TS 8S 3S', 'TS-3 AS-F 2S-F JH-2 3S-F 8S-C 5S-C 5H-4 TH-C AH-F QH-1 KS-5 5S-1 6H-3 7S-1 8S-3 9H-2 4H-1 JH-3 QS-C 7H-3 2H-F 3H-F 4H-F 4S-F 5S-F 5H-F 6H-F 7H-F 6S-F 7S-F 8H-F 8S-F 9H-F TH-F KH-1 9S-F TS-F JH-F JS-F QH-F KH-F QS-F KS-F', 44, 'hard', 40, 1, false, NULL, NULL, false, NULL, NULL, NULL, 1609, 1609, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('a2qn597m212km', 'freecell', 'JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H', '3D-C 2C-C AC-F 2C-F AS-F TC-C 6C-8 7D-7 7S-5 8H-2 6S-C 6D-2 3S-5 3D-1 3C-F 3H-C 4C-8 2S-F QC-1 6S-6 5H-6 8C-8 JH-1 TC-1 4D-C AH-F 2H-F 3H-F 3S-F 4H-F JS-C AD-F 5D-8 KH-5 6H-7 QS-5 7C-3 9C-4 8D-7 4S-8 TS-C 8S-3 9D-1 9S-2 3D-8 4C-F 5H-F 7H-1 TD-6 5C-F 6H-F 8D-6 5D-1 8C-3 6C-F 6S-3 7H-F 7C-F 7D-1 7S-6 TH-7 QH-2 JS-4 QD-8 5S-6 4D-6 TH-8 TD-4 KS-6 JC-6 KC-4 2D-F 3D-F 4D-F 4S-F 5D-F 5S-F 6D-F 8C-F 6S-F 7D-F 8H-F 9C-F 7S-F 8D-F 9H-F 8S-F 9D-F TC-F TH-F 9S-F TD-F JC-F JH-F QC-F TS-F QH-F JS-F QS-F KH-F KS-F KC-F KD-2 JD-F QD-F KD-F', 106, 'expert', 56, 3, false, 'microsoft', '1', false, NULL, NULL, NULL, 2838, 2838, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('b0ex7mpempncm', 'scorpion', '2S TC 3D 5S 3S 8D 7C AD AC 7H KH 4D 3C QC JD QD AS 6H 7S KS 7D JC 9D 8C AH TH 6S TD QS KC 5D TS 2C 8H 9H JS 9C 9S 5C QH 3H 2D JH 6D 4H 5H 6C 4S 8S 4C 2H KD', '5C-5 5D-2 7C-3 3H-2 9S-4 4H-5 4D-2 TH-1 3S-1 6S-2 7S-3 8S-4 QS-6 deal AH-2 3C-1 7D-6 JC-3 5H-4 TD-1 6D-6 8C-2 KC-5 8D-2 KS-6 2C-5 9H-6 9D-1 JD-2 QD-6 KD-7 AD-6 AS-1 6H-3 7H-7 2D-3 QH-4 AC-5 4C-4 8H-6 9C-2 2S-6 QC-5 6C-2 TC-5 JH-4 TS-6 KH-1 4S-4 5S-6 2H-1 3D-7', 52, 'expert', 89, 2, false, NULL, NULL, false, NULL, NULL, NULL, 2627, 2627, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('b1v3ph3jr7hwg', 'scorpion', '8H JS 2C 4C JD 4D 4H 9S 5H 5D TD 6C 6H 6D 2D JC 2H 9H AD KH 9D 4S KS 7H 7S 3D 6S QC QD 3H AH 8C QS 9C 5C QH KC 7D AS 5S 8D AC TH 2S 7C KD JH TC 3C TS 8S 3S', 'AS-2 QD-2 deal 7S-2 7C-2 TH-5 2S-5 QC-2 6D-3 8D-3 3H-7 8C-6 9C-3 JH-3 4S-5 QS-2 2D-5 9S-2 7H-1 6S-1 QH-6 JD-1 8S-2 9H-6 8H-6 9D-4 AH-3 KC-1 2H-7 5D-7 4D-7 AC-3 KS-5 TC-2 7D-4 KH-6 6H-6 3D-4 AD-4 5C-2 JC-1 5H-6 4H-6 TS-2 3S-5 5S-2 6C-1 TD-2 JS-5 3C-4 4C-1 2C-1', 52, 'expert', 100, 2, false, NULL, NULL, false, NULL, NULL, NULL, 2633, 2633, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('feg1g1crykbwj', 'spider1', '9S 9S 9S JS 8S 5S KS 7S JS JS AS KS AS 9S 3S QS TS 3S QS 4S JS KS 7S 9S 6S 8S QS 4S 3S 3S AS QS 4S 3S 2S 2S 4S 5S TS 8S 2S 9S 5S 3S 6S 7S 8S 8S 5S JS 6S JS 2S 7S 6S 2S JS TS 4S 4S KS QS 4S AS TS 8S 7S 2S AS 5S TS 2S 3S KS QS 5S 6S 3S AS 7S KS 9S TS KS KS 5S 6S 8S AS 4S 5S 2S 8S TS 9S AS QS QS 7S JS 6S 6S TS 7S', '7S@4-7 2S@3-4 5S@9-5 5S@3-1 4S@3-5 6S@1-7 TS@9-10 7S@3-8 6S@5-8 3S@9-8 JS@2-9 8S@7-2 AS@3-4 8S@8-3 3S@4-7 4S@7-8 JS@10-7 9S@2-7 7S@6-10 2S@1-4 2S@5-3 5S@8-5 3S@4-8 AS@1-8 JS@1-2 8S@10-4 6S@5-4 2S@6-10 AS@1-3 8S@6-1 4S@8-7 deal QS@8-7 TS@4-3 JS@3-7 3S@10-9 2S@2-8 9S@3-7 QS@2-3 QS@7-2 9S@4-7 QS@3-2 TS@7-2 9S@4-3 3S@8-6 6S@1-8 7S@8-1 4S@5-8 3S@5-8 8S@5-3 4S@6-5 deal 2S@4-9 TS@1-4 5S@6-1 9S@1-7 KS@10-1 3S@9-10 4S@9-7 TS@7-9 QS@9-7 4S@10-7 deal 9S@8-9 AS@5-8 5S@2-3 7S@6-2 QS@6-10 deal deal 6S@8-10 AS@2-8 JS@6-4 TS@9-4 7S@10-9 5S@2-7 6S@7-2 9S@1-10 QS@4-1 7S@5-4 8S@4-10 3S@4-6 JS@9-3 2S@8-6 5S@7-3 QS@3-7 4S@8-7 AS@5-7 6S@3-10 4S@7-2 9S@2-1 JS@4-1 9S@3-1 TS@10-2 5S@6-2 KS@10-3 TS@2-10 JS@10-3 4S@5-1', 99, 'easy', 11, 2, false, NULL, NULL, false, NULL, NULL, NULL, 1365, 1365, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('g3y8z089jpn7y', 'wasp', 'AH 6S KD TC KS 8D 9D 5C 3C 3D 7C JD 3H 4C 9C 4S JS TS 2D AD 8C 8H 2S 4H KC JC 6C 7S 4D QS 5S KH 2C AS 5H QC 9S QH 9H 2H QD 6D JH 8S 3S AC 6H 5D TD TH 7H 7D', '2S-3 4D-6 5H-5 9D-5 3S-2 JH-3 JC-6 AD-5 2H-6 AC-5 8H-4 8C-1 7S-2 deal 6D-3 4H-6 6H-2 9H-1 QH-4 7D-7 TH-4 7H-4 4S-4 3C-7 2C-7 5S-2 3H-4 7D-6 KC-7 TS-3 7C-1 9C-4 9S-3 6C-4 6S-3 4C-1 JD-2 QS-5 JS-5 AS-5 5C-4 TC-5 2D-3 TD-2 AH-7 5D-6 8D-2 JD-5 QC-7 3D-5 QD-3', 51, 'easy', 25, 2, false, NULL, NULL, false, NULL, true, 2, 1504, 1504, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('gwbtc5pyp2s7x', 'wasp', 'QS 4C KD 9H AS KH 2C JS AH JC AD 9D 6S QH 7C 4S 5C 7D 6C 3D 8H KC TS 4H 7H 2S AC TC 2D 5S JD 3S TD 8C JH 5H 6D 5D 8S 3C 7S 2H QD 6H QC KS 3H TH 8D 9C 9S 4D', '5H-2 JD-2 2H-5 3H-3 2C-5 TH-5 deal 8C-1 3D-3 8S-2 2S-4 5S-6 6S-1 QH-6 9S-2 AC-4 2D-3 QC-1 QD-7 4D-7 4H-7 5C-5 JC-1 TC-1 7H-6 QD-3 6D-4 TS-7 4S-3 3S-3 6H-6 7D-6 5D-6 TD-3 AS-6 9C-5 AD-6 8H-4 9H-1 JH-6 9C-1 KC-4 6C-1 8D-4 AH-6 3C-2 4C-1 9D-3 KS-2 7S-7 7C-4 TS-1 JS-3 JS-1 QS-2', 55, 'hard', 56, 2, false, NULL, NULL, false, NULL, true, 2, 1819, 1819, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('j6pq417xptqvq', 'scorpion', '5S AH 9S 2S 7H 5H QH 3C TH 6D KS JS KC TD QC 3D 8H AD TS 5D QD QS 8D 5C 9C 7C 2C 2H 3S 6H AC JC 8S JD 6S 3H 4D AS 4C JH 4H 8C 2D TC 9H KD 4S 6C 7S KH 7D 9D', '5C-6 9C-2 AD-1 8H-6 QS-4 JC-1 8C-2 5D-3 QC-6 2C-1 4D-3 QD-6 5H-2 7H-1 3S-1 6S-3 JS-4 6H-1 deal 6D-2 9D-7 8D-7 QH-1 8S-3 6C-4 2D-2 2H-3 3H-1 JD-4 AC-1 4C-4 TC-1 3D-4 9H-2 KC-5 4H-2 TD-4 3C-4 JH-2 7S-3 7C-5 9S-4 KH-3 4S-1 TH-3 5S-4 AH-3 KS-1 AS-4 2S-1', 50, 'easy', 0, 2, false, NULL, NULL, false, NULL, NULL, NULL, 907, 907, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('ma7k79vz5z00y', 'yukon', '8H JS 2C 4C JD 4D 4H 9S 5H 5D TD 6C 6H 6D 2D JC 2H 9H AD KH 9D 4S KS 7H 7S 3D 6S QC QD 3H AH 8C QS 9C 5C QH KC 7D AS 5S 8D AC TH 2S 7C KD JH TC 3C TS 8S 3S', 'TS-5 9S-4 7D-4 JH-3 9D-6 AC-3 QD-7 TH-2 AS-F QH-5 2S-F 3S-F 8D-4 JS-5 KC-2 AH-F 7S-1 AD-F 6H-1 3C-7 4H-2 KS-7 2H-F 3H-F 7H-2 QC-3 4S-F 9H-3 6C-7 9C-5 5C-1 JC-2 6S-1 8S-5 2D-1 TD-2 5H-7 TC-5 6D-2 JD-1 8H-7 KH-1 KD-5 AC-F 2D-F 2C-F 3C-F 4H-F 5H-F 5D-1 8C-5 3D-F 4D-F 5S-F 4C-F 5D-F 5C-F 6D-F 6C-F 6H-F 7C-F 7D-F QS-1 6S-F 7H-F 8C-F 7S-F 8D-F 8S-F 9D-F 8H-F 9H-F 9C-F TC-F 9S-F TS-F TD-F JD-F TH-F JH-F JC-F QC-F JS-F QS-F QD-F KD-F QH-F KH-F KC-F KS-F', 90, 'hard', 55, 2, false, NULL, NULL, false, NULL, NULL, NULL, 1780, 1780, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('ngzp3x2gzjrhy', 'klondike3', 'AS 7C 3H 4D TD KC 3D 6C 3C 6S 7H AC AD 8C 5C 8S JH KD 4C 6H 9S TH 2D AH 3S 5S 4H 6D QH 9C 2C 9D QD 4S 2S KS JC TC 7S TS 2H 5D JS 7D 9H KH 8D 8H 5H QS QC JD', 'AS-F 5S-7 AH-F deal deal deal deal deal deal KH-1 deal 5H-2 4C-2 deal deal deal deal deal deal deal deal 8D-6 deal QC-1 deal JD-1 deal deal deal deal deal TS-1 7S-6 6D-6 4H-4 3S-4 2D-4 9S-7 5C-5 deal deal deal deal deal deal deal deal 5D-4 2H-F TC-6 deal 9H-6 8C-6 7D-6 6S-6 3C-4 3H-F deal deal deal deal 4S-6 deal deal deal deal deal 2S-F 2D-4 3S-F 4H-F 4S-F 4C-6 5H-F 5S-F 5D-2 6S-F 5C-7 6H-F 6C-6 6D-2 7S-F 8S-F 7H-F 7C-7 deal deal deal deal deal KS-2 QD-2 9D-1 deal 8H-F 8C-1 9H-F 9S-5 TH-F KD-3 AD-F 2D-F 3D-F JS-2 deal QS-3 JH-3 AC-F deal deal 2C-F 3C-F 4C-F 4D-F 5C-F 5D-F 6C-F 6D-F 7C-F 7D-F 8C-F 8D-F 9D-F 9S-F TD-F TS-F JD-F JS-F QD-F JH-1 QS-F KD-F KS-F 9C-F TC-F JH-F QH-F deal JC-F QC-F KC-F KH-F', 142, 'medium', 78, 2, false, NULL, NULL, false, NULL, NULL, NULL, 2167, 2167, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('wv91sb0n8q4b8', 'klondike3', '3D 6D 5D 8H TC 6S 3H 7H 8S AD 3S QD AS 6H JS 2C 4D QC 2S JH 9D 5C 2D 9C JC 5H TH AC 4H 8D KS KH KD 8C AH 9S QH 4C QS 7D 2H 7S TS 7C 6C TD KC 5S 4S 9H JD 3C', 'AC-F 2S-1 TH-4 deal deal deal deal deal deal TD-7 6C-2 5H-2 9C-4 deal 4S-2 3D-2 5S-3 KC-1 deal deal deal deal 8C-6 7H-6 deal QH-1 JC-1 5C-2 9S-1 deal deal deal JD-7 deal deal deal deal AH-F deal deal TS-7 9D-7 4D-2 JS-6 AD-F 2D-F 8H-6 7S-6 6H-6 2H-F 7D-3 deal 3C-2 deal deal KS-4 QD-4 6S-3 8D-1 deal deal deal deal KD-6 QC-6 AS-F 2S-7 3D-F 2S-F 3H-F KH-7 4H-F deal 7C-1 QS-7 JH-7 2C-F 3C-F 4D-F 3S-F 4S-F 5H-F 5S-F 6H-F 6S-F 6C-3 7H-F 7S-F 8H-F 7D-6 8S-F 5D-F 8D-4 9S-F 9D-5 TS-F 4C-F 5C-F 6C-F 6D-F 7C-F 7D-F 8C-F 8D-F 9C-F 9D-F TC-F TD-F JC-F JD-F QC-F JS-1 QD-F QH-4 KC-F KD-F deal 9H-F TH-F JH-F JS-F QH-F QS-F KH-F KS-F', 125, 'medium', 77, 2, false, NULL, NULL, false, NULL, NULL, NULL, 2212, 2212, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('wx7bcy2j5d6tc', 'acme.cells', '2H 4H JS 4S 5S TS 6H 6S 2S JH AS 9S 3S QH QS 8H 9H 5H KH 7S 8S AH 7H KS TH 3H', 'AH-F 3H-C 8S-2 7H-2 8H-C AS-F TS-C 2H-F 3H-F 9H-1 9S-5 KS-C 6H-C 4H-F 5H-F 6H-F KH-2 7H-F QH-C 2S-F 3S-F 4S-F 8H-F KS-4 QH-4 KH-C TH-2 7S-C QS-C TS-5 9H-5 KH-1 QS-1 JH-1 5S-F 6S-F 7S-F 8S-F 9H-F 9S-F TS-F TH-F JH-F JS-F QS-F QH-F KH-F KS-F', 48, 'hard', 52, 1, false, NULL, NULL, false, NULL, NULL, NULL, 1876, 1876, 0, 0, false, NULL, NULL);
INSERT INTO public.deals VALUES ('xtp3wh58sehph', 'scorpion', 'JD 3C 7S 7C 7D 5S 3S 3H 4C 2S TD KS AD 9D 4D 7H 2H KC KD 5H 5D 4S KH QS QH AS 9H 6D AC 3D 8H QC TH 8S 5C 6S JH 6H JS 2D 2C TC 9S 9C QD 4H JC 8D 8C TS AH 6C', '7D-6 8S-1 8C-2 9C-7 TC-1 TH-2 deal 5C-3 8H-6 JS-3 JC-4 AD-2 4S-6 3D-1 QH-2 QC-4 JH-2 2D-1 9H-2 4H-1 TS-3 9S-3 KH-5 6H-2 7H-5 4C-5 2C-2 3C-5 KS-2 6D-5 4D-7 3H-7 5D-5 8D-7 AC-5 5S-5 3S-5 KD-6 QS-2 2H-5 AH-5 AS-3 QD-6 5H-5 KC-5 TD-1 9D-1 2S-6 6C-4 7C-5 JD-6 6S-3 7S-2', 53, 'hard', 55, 2, false, NULL, NULL, false, NULL, NULL, NULL, 1745, 1745, 0, 0, false, NULL, NULL);
INSERT INTO public.places VALUES (1, 0, 'b1v3ph3jr7hwg');
INSERT INTO public.places VALUES (1, 1, 'j6pq417xptqvq');
INSERT INTO public.places VALUES (1, 2, 'b0ex7mpempncm');
INSERT INTO public.places VALUES (1, 3, 'xtp3wh58sehph');
INSERT INTO public.places VALUES (1, 4, '06me4fw3r04pz');
INSERT INTO public.places VALUES (2, 0, 'b1v3ph3jr7hwg');
INSERT INTO public.places VALUES (2, 1, 'b0ex7mpempncm');
INSERT INTO public.places VALUES (2, 2, '06me4fw3r04pz');
INSERT INTO public.places VALUES (3, 0, 'j6pq417xptqvq');
INSERT INTO public.places VALUES (5, 0, 'xtp3wh58sehph');
INSERT INTO public.places VALUES (6, 0, 'b0ex7mpempncm');
INSERT INTO public.places VALUES (6, 1, 'b1v3ph3jr7hwg');
INSERT INTO public.places VALUES (7, 0, 'b0ex7mpempncm');
INSERT INTO public.places VALUES (7, 1, 'b1v3ph3jr7hwg');
INSERT INTO public.places VALUES (8, 0, '70b2e1d74tba1');
INSERT INTO public.places VALUES (9, 0, '2tcxbcnstk5wh');
INSERT INTO public.places VALUES (9, 1, 'g3y8z089jpn7y');
INSERT INTO public.places VALUES (9, 2, 'gwbtc5pyp2s7x');
INSERT INTO public.places VALUES (10, 0, '2tcxbcnstk5wh');
INSERT INTO public.places VALUES (11, 0, 'ma7k79vz5z00y');
INSERT INTO public.places VALUES (12, 0, 'ma7k79vz5z00y');
INSERT INTO public.places VALUES (13, 0, 'feg1g1crykbwj');
INSERT INTO public.places VALUES (14, 0, 'feg1g1crykbwj');
INSERT INTO public.places VALUES (15, 0, 'g3y8z089jpn7y');
INSERT INTO public.places VALUES (16, 0, 'gwbtc5pyp2s7x');
INSERT INTO public.places VALUES (17, 0, '13qatxswzye9f');
INSERT INTO public.places VALUES (17, 1, 'wv91sb0n8q4b8');
INSERT INTO public.places VALUES (17, 2, 'ngzp3x2gzjrhy');
INSERT INTO public.places VALUES (18, 0, '13qatxswzye9f');
INSERT INTO public.places VALUES (18, 1, 'wv91sb0n8q4b8');
INSERT INTO public.places VALUES (18, 2, 'ngzp3x2gzjrhy');
INSERT INTO public.places VALUES (19, 0, 'a2qn597m212km');
INSERT INTO public.places VALUES (20, 0, 'a2qn597m212km');
INSERT INTO public.places VALUES (21, 0, 'wx7bcy2j5d6tc');
INSERT INTO public.places VALUES (21, 1, '8k6hd17q0c2km');
INSERT INTO public.places VALUES (22, 0, 'wx7bcy2j5d6tc');
INSERT INTO public.places VALUES (22, 1, '8k6hd17q0c2km');
INSERT INTO public.places VALUES (23, 0, '06me4fw3r04pz');
INSERT INTO public.places VALUES (24, 0, '06me4fw3r04pz');
INSERT INTO public.places VALUES (25, 0, '06me4fw3r04pz');
INSERT INTO public.places VALUES (26, 0, '06me4fw3r04pz');
INSERT INTO public.runs VALUES ('2c1a154e432bb05b', '2027-01-03T03:26:16.256+00:00', 'acme.cells', NULL, 'uniform', 'release', 'auto', 1, 'dealpool 2.0.0, grader 1, numba 0.68.1, ortools 9.15.6755', 2, 2, 2, 2, 0, 0, NULL);
INSERT INTO public.runs VALUES ('4d342b7bbc8bd40a', '2027-01-03T03:26:10.725+00:00', 'freecell', NULL, 'microsoft', '1', 'auto', 1, 'dealpool 2.0.0, grader 3, numba 0.68.1, ortools 9.15.6755', 1, 1, 1, 1, 0, 0, NULL);
INSERT INTO public.runs VALUES ('4e52827ce69fd00a', '2027-01-03T03:25:52.850+00:00', 'yukon', NULL, 'uniform', 'release', 'auto', 1, 'dealpool 2.0.0, grader 2, numba 0.68.1, ortools 9.15.6755', 1, 1, 1, 1, 0, 0, NULL);
INSERT INTO public.runs VALUES ('53484f14072082e4', '2027-01-03T03:26:10.254+00:00', 'klondike3', NULL, 'uniform', 'release', 'auto', 1, 'dealpool 2.0.0, grader 2, numba 0.68.1, ortools 9.15.6755', 3, 3, 3, 3, 0, 0, NULL);
INSERT INTO public.runs VALUES ('c37304e672b93d43', '2027-01-03T03:26:02.911+00:00', 'wasp', NULL, 'uniform', 'fair', 'auto', 1, 'dealpool 2.0.0, grader 2, numba 0.68.1, ortools 9.15.6755', 9, 2, 9, 7, 2, 0, 'fair deal');
INSERT INTO public.runs VALUES ('c39e67e562c6c5af', '2027-01-03T03:25:52.408+00:00', 'wasp', NULL, 'uniform', 'release', 'auto', 1, 'dealpool 2.0.0, grader 2, numba 0.68.1, ortools 9.15.6755', 1, 1, 1, 1, 0, 0, NULL);
INSERT INTO public.runs VALUES ('c815b0a025f335bc', '2027-01-03T03:25:58.206+00:00', 'spider1', NULL, 'uniform', 'release', 'auto', 1, 'dealpool 2.0.0, grader 2, numba 0.68.1, ortools 9.15.6755', 1, 1, 1, 1, 0, 0, NULL);
INSERT INTO public.runs VALUES ('c90ce7b78fd7a2d4', '2027-01-03T03:25:50.388+00:00', 'scorpion', NULL, 'uniform', 'release', 'auto', 1, 'dealpool 2.0.0, grader 2, numba 0.68.1, ortools 9.15.6755', 58, 6, 58, 6, 52, 0, NULL);
INSERT INTO public.runs VALUES ('eaed83dcdda0a0fe', '2027-01-03T03:25:52.007+00:00', 'wasp-stay-3x3', NULL, 'pysolfc', '10000000000000000000', 'auto', 1, 'dealpool 2.0.0, grader 2, numba 0.68.1, ortools 9.15.6755', 1, 1, 1, 1, 0, 0, NULL);
INSERT INTO public.shelves VALUES (1, 'scorpion', '', '', 5);
INSERT INTO public.shelves VALUES (2, 'scorpion', 'expert', '', 3);
INSERT INTO public.shelves VALUES (3, 'scorpion', 'easy', '', 1);
INSERT INTO public.shelves VALUES (4, 'scorpion', 'medium', '', 0);
INSERT INTO public.shelves VALUES (5, 'scorpion', 'hard', '', 1);
INSERT INTO public.shelves VALUES (6, 'scorpion', '', 'early-stock', 2);
INSERT INTO public.shelves VALUES (7, 'scorpion', 'expert', 'early-stock', 2);
INSERT INTO public.shelves VALUES (8, 'wasp-stay-3x3', '', '', 1);
INSERT INTO public.shelves VALUES (9, 'wasp', '', '', 3);
INSERT INTO public.shelves VALUES (10, 'wasp', 'expert', '', 1);
INSERT INTO public.shelves VALUES (11, 'yukon', '', '', 1);
INSERT INTO public.shelves VALUES (12, 'yukon', 'hard', '', 1);
INSERT INTO public.shelves VALUES (13, 'spider1', '', '', 1);
INSERT INTO public.shelves VALUES (14, 'spider1', 'easy', '', 1);
INSERT INTO public.shelves VALUES (15, 'wasp', 'easy', '', 1);
INSERT INTO public.shelves VALUES (16, 'wasp', 'hard', '', 1);
INSERT INTO public.shelves VALUES (17, 'klondike3', '', '', 3);
INSERT INTO public.shelves VALUES (18, 'klondike3', 'medium', '', 3);
INSERT INTO public.shelves VALUES (19, 'freecell', '', '', 1);
INSERT INTO public.shelves VALUES (20, 'freecell', 'expert', '', 1);
INSERT INTO public.shelves VALUES (21, 'acme.cells', '', '', 2);
INSERT INTO public.shelves VALUES (22, 'acme.cells', 'hard', '', 2);
INSERT INTO public.shelves VALUES (23, 'scorpion', '', '=1+1', 1);
INSERT INTO public.shelves VALUES (24, 'scorpion', '', 'débutant; a, b', 1);
INSERT INTO public.shelves VALUES (25, 'scorpion', 'expert', '=1+1', 1);
INSERT INTO public.shelves VALUES (26, 'scorpion', 'expert', 'débutant; a, b', 1);
INSERT INTO public.tags VALUES ('06me4fw3r04pz', '=1+1');
INSERT INTO public.tags VALUES ('06me4fw3r04pz', 'débutant; a, b');
INSERT INTO public.tags VALUES ('b0ex7mpempncm', 'early-stock');
INSERT INTO public.tags VALUES ('b1v3ph3jr7hwg', 'early-stock');
ALTER TABLE ONLY public.dailies
    ADD CONSTRAINT dailies_pkey PRIMARY KEY (game, difficulty, date);
ALTER TABLE ONLY public.dealpool_games
    ADD CONSTRAINT dealpool_games_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.dealpool_histories
    ADD CONSTRAINT dealpool_histories_pkey PRIMARY KEY (subject, aspect);
ALTER TABLE ONLY public.dealpool_result_files
    ADD CONSTRAINT dealpool_result_files_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.dealpool_results
    ADD CONSTRAINT dealpool_results_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.dealpool_version
    ADD CONSTRAINT dealpool_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.deals
    ADD CONSTRAINT deals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.places
    ADD CONSTRAINT places_pkey PRIMARY KEY (shelf_id, slot);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.shelves
    ADD CONSTRAINT shelves_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tags
    ADD CONSTRAINT tags_pkey PRIMARY KEY (deal_id, tag);
CREATE INDEX dailies_by_deal ON public.dailies USING btree (deal_id);
CREATE INDEX dealpool_deals_by_elo_and_id ON public.deals USING btree (game, elo, id);
CREATE INDEX dealpool_deals_by_fairness ON public.deals USING btree (game, fair, retired) WHERE (fair IS NOT NULL);
CREATE INDEX dealpool_deals_by_par ON public.deals USING btree (game, par) WHERE (par IS NOT NULL);
CREATE INDEX dealpool_deals_in_order ON public.deals USING btree (game, difficulty, elo, id, rating, par, fair);
CREATE INDEX dealpool_results_by_player ON public.dealpool_results USING btree (player, deal_id);
CREATE INDEX deals_by_grade ON public.deals USING btree (game, retired, difficulty, rating);
CREATE UNIQUE INDEX places_by_deal ON public.places USING btree (shelf_id, deal_id);
CREATE INDEX runs_by_seed ON public.runs USING btree (game, shuffle, seed);
CREATE UNIQUE INDEX shelves_by_filter ON public.shelves USING btree (game, difficulty, tag);
