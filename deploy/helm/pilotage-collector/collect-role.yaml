# What `pilotage collect` needs. It can change nothing and read no Secret. It has no access to nodes/proxy, which would
# let it run commands in any pod, so a kubelet's own configuration has to be uploaded as a file.
# A rule that you remove shows up as "not checked".
#
#   kubectl apply -f collect-role.yaml
#   kubectl -n pilotage create token pilotage-collect
apiVersion: v1
kind: Namespace
metadata:
  name: pilotage
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: pilotage-collect
  namespace: pilotage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: pilotage-collect
rules:
  # Which deprecated APIs are still being called.
  - nonResourceURLs: [/metrics]
    verbs: [get]
  - apiGroups: ['']
    resources:
      [
        namespaces,
        nodes,
        pods,
        replicationcontrollers,
        services,
        serviceaccounts,
        persistentvolumes,
        persistentvolumeclaims,
      ]
    verbs: [list]
  - apiGroups: [apps]
    resources: [deployments, daemonsets, statefulsets]
    verbs: [list]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [list]
  - apiGroups: [autoscaling]
    resources: [horizontalpodautoscalers]
    verbs: [list]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets, podsecuritypolicies]
    verbs: [list]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses, ingressclasses, networkpolicies, servicecidrs, clustercidrs]
    verbs: [list]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses, csidrivers, csinodes, csistoragecapacities, volumeattributesclasses]
    verbs: [list]
  - apiGroups: [node.k8s.io]
    resources: [runtimeclasses]
    verbs: [list]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [list]
  - apiGroups: [flowcontrol.apiserver.k8s.io]
    resources: [flowschemas, prioritylevelconfigurations]
    verbs: [list]
  - apiGroups: [admissionregistration.k8s.io]
    resources:
      [
        validatingwebhookconfigurations,
        mutatingwebhookconfigurations,
        validatingadmissionpolicies,
        validatingadmissionpolicybindings,
        mutatingadmissionpolicies,
        mutatingadmissionpolicybindings,
      ]
    verbs: [list]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [list]
  - apiGroups: [apiregistration.k8s.io]
    resources: [apiservices]
    verbs: [list]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings, clusterroles, clusterrolebindings]
    verbs: [list]
  - apiGroups: [resource.k8s.io]
    resources: [deviceclasses, resourceclasses, resourceclaims, resourceclaimtemplates]
    verbs: [list]
  # Listed only on servers older than 1.22.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [list]
  # Add-ons' resources that hold node selectors, pod templates or queries of metrics.
  - apiGroups: [monitoring.coreos.com]
    resources: [prometheusrules, servicemonitors, podmonitors, prometheuses, alertmanagers]
    verbs: [list]
  - apiGroups: [operator.victoriametrics.com]
    resources: [vmrules]
    verbs: [list]
  - apiGroups: [crd.projectcalico.org]
    resources: [bgppeers, bgpconfigurations, ippools, globalnetworkpolicies]
    verbs: [list]
  - apiGroups: [operator.tigera.io]
    resources: [installations]
    verbs: [list]
  - apiGroups: [cilium.io]
    resources: [ciliumclusterwidenetworkpolicies, ciliumbgppeeringpolicies, ciliuml2announcementpolicies]
    verbs: [list]
  - apiGroups: [metallb.io]
    resources: [l2advertisements, bgpadvertisements, bgppeers]
    verbs: [list]
  - apiGroups: [karpenter.sh]
    resources: [nodepools, provisioners]
    verbs: [list]
  - apiGroups: [karpenter.k8s.aws]
    resources: [ec2nodeclasses]
    verbs: [list]
  - apiGroups: [upgrade.cattle.io]
    resources: [plans]
    verbs: [list]
  - apiGroups: [traefik.containo.us]
    resources: [ingressroutes, ingressroutetcps, middlewares]
    verbs: [list]
  - apiGroups: [traefik.io]
    resources: [ingressroutes, ingressroutetcps, middlewares]
    verbs: [list]
  - apiGroups: [argoproj.io]
    resources: [rollouts]
    verbs: [list]
  - apiGroups: [keda.sh]
    resources: [scaledobjects, scaledjobs]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: pilotage-collect
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: pilotage-collect
subjects:
  - kind: ServiceAccount
    name: pilotage-collect
    namespace: pilotage
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: pilotage-collect
  namespace: kube-system
rules:
  # If you run a second scheduler, add the name of its ConfigMap, in a Role in its namespace.
  - apiGroups: ['']
    resources: [configmaps]
    resourceNames:
      [
        kubeadm-config,
        kubelet-config,
        kubelet-config-1.22,
        kubelet-config-1.23,
        kube-proxy,
        kube-proxy-config,
      ]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: pilotage-collect
  namespace: kube-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: pilotage-collect
subjects:
  - kind: ServiceAccount
    name: pilotage-collect
    namespace: pilotage
