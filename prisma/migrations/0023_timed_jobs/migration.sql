DROP FUNCTION queue_job;
CREATE FUNCTION queue_job(task text, payload json, run_at timestamptz) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
  SELECT graphile_worker.add_job(task, payload, run_at => run_at, job_key => task || payload::text);
$$;
REVOKE ALL ON FUNCTION queue_job FROM PUBLIC;
GRANT EXECUTE ON FUNCTION queue_job TO pilotage_team;
