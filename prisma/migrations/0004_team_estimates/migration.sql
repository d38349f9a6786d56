-- The subquery hides the team's id from the planner, which then assumes an average team. Given the id, it takes a team
-- that is newer than its statistics to have one row, and joins whole tables row by row.
DO $$
DECLARE
  team_table text;
BEGIN
  FOR team_table IN SELECT tablename FROM pg_policies WHERE schemaname = 'public' AND tablename <> 'User' LOOP
    EXECUTE format(
      'ALTER POLICY own_team ON %I USING ("teamId" = (SELECT current_setting(''app.team'', true)))',
      team_table
    );
  END LOOP;
END $$;
