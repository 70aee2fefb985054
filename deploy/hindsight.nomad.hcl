# A fleet of Hindsight servers behind one front. docs/fleet.md explains it.
#
#   nomad job run -var server=/opt/hindsight/v1.1.0/server deploy/hindsight.nomad.hcl
#
# To upgrade, run it again with the new program's path.

variable "server" {
  description = "The path of the server program, on every node"
  type        = string
}

variable "user" {
  description = "The unprivileged user that runs it, on every node"
  default     = "hindsight"
}

variable "data" {
  description = "The folder on each node for keys, checkpoints and recordings, which that user owns"
  default     = "/var/lib/hindsight"
}

variable "members" {
  description = "How many servers to run; each needs a node of its own"
  default     = 3
}

variable "flags" {
  description = "More flags for each server"
  type        = list(string)
  default     = ["-rooms", "16"]
}

variable "drain_seconds" {
  description = "Longer than a round with its golden goal and result. Each node's max_kill_timeout must allow it."
  default     = 480
}

job "hindsight" {
  # A node behind NAT cannot find out the address at which players reach it, so each must be told.
  constraint {
    attribute = "${meta.public_address}"
    operator  = "is_set"
  }

  group "members" {
    count = var.members

    # One at a time, and each only once its rounds have finished.
    update {
      max_parallel      = 1
      min_healthy_time  = "3s"
      healthy_deadline  = "${var.drain_seconds + 120}s"
      progress_deadline = "${var.drain_seconds + 180}s"
      auto_revert       = true
    }

    # A match survives if its server is back within 30 s, on the same node and port.
    restart {
      attempts = 10
      interval = "1m"
      delay    = "1s"
      mode     = "delay"
    }

    # /status names the players, so HTTP is served on the private network alone. The game's port is only reserved there:
    # the server listens at it on every interface.
    network {
      port "game" {
        static       = 7421
        host_network = "private"
      }
      port "http" {
        host_network = "private"
      }
    }

    # The front stops sending players here before the server stops taking them.
    shutdown_delay = "2s"

    service {
      name     = "hindsight-member"
      provider = "nomad"
      port     = "http"
      tags     = ["${meta.public_address}"]

      check {
        type     = "http"
        path     = "/healthz"
        interval = "2s"
        timeout  = "2s"

        check_restart {
          limit = 3
          grace = "10s"
        }
      }
    }

    task "server" {
      driver       = "raw_exec"
      user         = var.user
      kill_signal  = "SIGTERM"
      kill_timeout = "${var.drain_seconds}s"

      config {
        command = var.server
        args = concat([
          "-listen", ":${NOMAD_PORT_game}", "-http", "${NOMAD_ADDR_http}", "-name", "${node.unique.name}",
          "-data", "${var.data}/${node.unique.name}", "-on-stop", "drain", "-log", "json",
        ], var.flags)
      }

      resources {
        cpu    = 1000
        memory = 256
      }
    }
  }

  group "front" {
    update {
      min_healthy_time = "3s"
      health_check     = "task_states"
    }

    restart {
      attempts = 10
      interval = "1m"
      delay    = "1s"
      mode     = "delay"
    }

    network {
      port "game" {
        static       = 7420
        host_network = "private"
      }
    }

    service {
      name     = "hindsight"
      provider = "nomad"
      port     = "game"
      address  = "${meta.public_address}"
    }

    task "front" {
      driver = "raw_exec"
      user   = var.user

      config {
        command = var.server
        args    = ["front", "-listen", ":${NOMAD_PORT_game}", "-fleet", "${NOMAD_TASK_DIR}/fleet", "-log", "json"]
      }

      # The front reads the file again by itself.
      template {
        destination = "local/fleet"
        change_mode = "noop"
        data        = <<-EOT
          {{ define "host" }}{{ if . | contains ":" }}[{{ . }}]{{ else }}{{ . }}{{ end }}{{ end }}
          {{ range nomadService "hindsight-member" }}
          {{ template "host" index .Tags 0 }}:7421 {{ template "host" .Address }}:{{ .Port }}
          {{ end }}
        EOT

        wait {
          min = "500ms"
          max = "2s"
        }
      }

      resources {
        cpu    = 100
        memory = 64
      }
    }
  }
}
