-- Custom SQL migration file, put your code below! --
--> statement-breakpoint
-- The pieces of a text that its index holds, as numbers: each character beyond ASCII alone and with
-- the next, and each ASCII character with the next two. Case and spaces are ignored. Every piece of
-- a word is also a piece of any text that contains the word.
CREATE FUNCTION search_grams(source text) RETURNS integer[]
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
  letters text[] := string_to_array(lower(replace(source, ' ', '')), NULL);
BEGIN
  RETURN ARRAY(
    SELECT DISTINCT gram
    FROM (
      SELECT unnest(ARRAY[
        CASE WHEN ascii(a) > 127 THEN -ascii(a) END,
        ((ascii(a)::bigint * 1000003 + ascii(b)) * 1009
          + CASE WHEN ascii(a) > 127 THEN 0 ELSE ascii(c) END) % 2147483647
      ])::integer AS gram
      FROM unnest(letters, letters[2:], letters[3:]) AS run (a, b, c)
    ) AS grams
    WHERE gram IS NOT NULL
  );
END
$$;
